#pragma once

// From what the animator set to where the joints go. Every list of matrices here has one for each joint,
// which takes the bind pose to the pose, as `skinning_matrices` gives them.

#include "engine/armature/armature.h"
#include "engine/pose.h"
#include "engine/shift.h"

namespace weightroom {

/// Before any constraint. Only the pose's angles are read. With `under`, all this comes on top of a clip's
/// frame.
std::vector<Affine> free_matrices(const Armature& armature, const Pose& pose, const Shifts& shifts,
                                  std::span<const Affine> under = {});

/// With every constraint applied, each after all that it depends on. There is no cycle.
std::vector<Affine> constrained_matrices(const Armature& armature, std::span<const Affine> free);

/// Both steps, with no clip.
inline std::vector<Affine> solved_matrices(const Armature& armature, const Pose& pose, const Shifts& shifts) {
    return constrained_matrices(armature, free_matrices(armature, pose, shifts));
}

/// A clip turns the bones themselves. This brings each IK target, pole and curve to where its chain is, so
/// that IK then leaves the chain as the clip has it.
std::vector<Affine> with_handles_following(const Armature& armature, std::span<const Affine> frame);

/// The shift that puts a joint's head at that place, with all else as it is. This is what dragging one does.
Shift shift_toward(const Armature& armature, const Pose& pose, const Shifts& shifts, JointId joint,
                   Vec3 place);

/// Joints that each depend on the next, and the last on the first. Empty when there is no such loop.
std::vector<JointId> dependency_cycle(const Armature& armature);

/// Throws InputError, in words for a rigger, for a dependency cycle (each link of which it names), a chain
/// that is longer than its limb, or a limit whose least is above its most.
void check_constraints(const Armature& armature);

} // namespace weightroom
