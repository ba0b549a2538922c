#pragma once

#include <optional>
#include <vector>

#include "engine/skeleton.h"
#include "engine/surface.h"

namespace weightroom {

/// How the two sides of a character pair up across a plane of constant X. A twin is the mirror image of a
/// point or a joint; what lies on the plane is its own twin.
struct Symmetry {
    float plane_x = 0;
    std::vector<std::optional<PointId>> point_twin; ///< Nothing where the shape is not symmetric.
    std::vector<std::optional<JointId>> joint_twin;

    Vec3 reflected(Vec3 place) const { return {2 * plane_x - place.x, place.y, place.z}; }
    /// The row with each joint replaced by its twin. A joint that has none stays.
    Influences reflected(const Influences& row) const;
};

/// Pairs by place and hierarchy, so it needs no naming scheme.
Symmetry find_symmetry(const Surface& surface, const Skeleton& skeleton);

} // namespace weightroom
