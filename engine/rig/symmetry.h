#pragma once

#include "engine/rig/mirror_plane.h"

namespace weightroom {

/// How the two sides of a character pair up across a plane. A twin is the mirror image of a point or a joint;
/// what lies on the plane is its own twin.
struct Symmetry : Plane {
    bool found = false;                             ///< Whether the shape is even nearly symmetric.
    std::vector<std::optional<PointId>> point_twin; ///< Nothing where the shape is not exactly symmetric.
    std::vector<std::optional<JointId>> joint_twin;

    using Plane::reflected;
    /// The row with each joint replaced by its twin. A joint that has none stays.
    Influences reflected(const Influences& row) const;
};

/// Finds the plane and the pairs from the geometry. Names only help, so it needs no naming scheme.
Symmetry find_symmetry(const Surface& surface, const Skeleton& skeleton);

} // namespace weightroom
