#pragma once

#include <optional>
#include <vector>

#include "engine/skeleton.h"
#include "engine/surface.h"

namespace weightroom {

struct Plane {
    /// Unit length. Along X it is +X; otherwise toward the joints named left, if any are.
    Vec3 normal{1, 0, 0};
    float offset = 0;

    /// The signed distance from the plane.
    float side(Vec3 place) const { return dot(normal, place) - offset; }
    Vec3 reflected(Vec3 place) const { return place - normal * (2 * side(place)); }
    Vec3 reflected_direction(Vec3 way) const { return way - normal * (2 * dot(normal, way)); }
    bool operator==(const Plane&) const = default;
};

/// The planes of constant X that a modeller would have mirrored across.
std::vector<Plane> usual_planes(const Surface& surface, const Skeleton& skeleton);

/// Whether the joints that are named left and right lie along the plane, and not across it.
bool defies_names(const Plane& plane, const Skeleton& skeleton);

/// The upright plane that the skin is most nearly symmetric across, for a character that faces another way or
/// is a little uneven. Nothing when there is none. A plane other than X must have limbs on both sides, since
/// almost any single limb is symmetric along itself.
std::optional<Plane> fit_mirror_plane(const Surface& surface, const Skeleton& skeleton);

/// For each joint, the one whose name differs from its own only in saying the other side.
std::vector<std::optional<JointId>> named_twins(const Skeleton& skeleton);

/// For each joint, its mirror image across the plane: by place and hierarchy, and where those fail by name.
std::vector<std::optional<JointId>> pair_joints(const Skeleton& skeleton, const Plane& plane,
                                                float model_size);

} // namespace weightroom
