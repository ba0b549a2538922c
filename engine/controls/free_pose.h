#pragma once

// Between what the animator sets on one joint and how that moves it from where its parent carries it.

#include "engine/controls/solve.h"

namespace weightroom::solving {

/// The identity, for a root.
inline Affine parent_matrix(const Skeleton& skeleton, std::span<const Affine> matrices, JointId joint) {
    return skeleton[joint].parent ? matrices[*skeleton[joint].parent] : Affine{};
}

inline Vec3 posed_head(const Skeleton& skeleton, std::span<const Affine> matrices, JointId joint) {
    return transform_point(matrices[joint], skeleton[joint].head);
}

/// Sets a joint's angles and its shift so that it has the matrix given under a parent that has the other.
/// The angles take all that their ranges allow, and the shift takes the rest.
void pose_joint_as(const Armature& armature, Pose& pose, Shifts& shifts, JointId joint, const Affine& parent,
                   const Affine& matrix);

/// Leaves out a shift that does nothing.
void set_shift(Shifts& shifts, JointId joint, const Shift& shift);

} // namespace weightroom::solving
