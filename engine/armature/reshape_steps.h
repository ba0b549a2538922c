#pragma once

// What the edits of an armature share. Only the engine includes this.

#include "engine/armature/reshape.h"

namespace weightroom {

/// Each throws InputError: for a number that is no joint's, and when so many more would pass the limit.
void expect_joint(const Armature& armature, JointId joint);
void expect_room_for(const Armature& armature, std::size_t more_joints);

bool name_is_taken(const Skeleton& skeleton, std::string_view name);
/// The name, with a number if it is taken.
std::string free_joint_name(const Skeleton& skeleton, std::string_view name);

/// Around the heads and tips of the joints that deform, or else of all.
Bounds bounds_of_bones(const Skeleton& skeleton);

/// The tip of the joint that lies at that place, to within rounding.
std::optional<std::size_t> tip_at(const Joint& joint, Vec3 place);

/// Whether a twist constraint drives the joint.
bool is_twist_bone(const Armature& armature, JointId joint);

/// Gives a bone new ends. Its own axes and its motions turn with it, and its twist bones stay along it.
/// Throws InputError if that leaves it no length.
void set_bone_ends(Armature& armature, JointId joint, Vec3 head, std::vector<Vec3> tips);

/// Whether the joint is one of those that an IK or spline IK constraint turns.
bool in_chain_of(const Skeleton& skeleton, const Constraint& constraint, JointId joint);

/// Without those whose owners are gone. One that aimed at a joint that is gone loses that aim.
std::vector<Constraint> renumbered_constraints(std::vector<Constraint> constraints,
                                               const Renumbering& joints);

/// Sets the parent and nothing else. Throws InputError, naming the loop, if the parent hangs from the joint.
void hang_joint(Skeleton& skeleton, JointId joint, std::optional<JointId> parent);

} // namespace weightroom
