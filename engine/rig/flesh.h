#pragma once

#include <vector>

#include "engine/skeleton.h"
#include "engine/triangle_boxes.h"

namespace weightroom {

/// A share of the model's size: well under any bone's length. Nearer than this, two joints are in one place.
inline constexpr float same_place_share = 0.001F;

/// The body that a skin encloses, for questions about where joints lie. The mesh must outlive it.
class Flesh {
public:
    Flesh(const Mesh& mesh, const Skeleton& skeleton);

    /// By the generalised winding number (Jacobson et al. 2013), so holes and overlapping parts do no harm.
    bool contains(Vec3 place) const;
    /// False for a sheet, or a skin that covers only the hands: then lying outside says nothing about a
    /// joint.
    bool holds_skeleton() const { return holds_skeleton_; }
    float distance_to_skin(Vec3 place) const;
    std::optional<Hit> first_hit(const Ray& ray) const { return boxes_.first_hit(mesh_.positions, ray); }

    const Mesh& mesh() const { return mesh_; }
    const Bounds& bounds() const { return bounds_; }

private:
    /// A heap of triangles, as it looks from afar.
    struct Dipole {
        Vec3 centre;
        Vec3 area; ///< Along its normal.
        float far = 0;
    };

    double half_angle(std::size_t heap, Vec3 place) const;

    const Mesh& mesh_;
    TriangleBoxes boxes_;
    std::vector<Dipole> dipoles_;
    Bounds bounds_;
    bool holds_skeleton_ = false;
};

} // namespace weightroom
