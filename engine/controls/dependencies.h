#pragma once

// What each joint waits for. The namespace `solving` holds the workings of this folder.

#include "engine/armature/armature.h"

namespace weightroom::solving {

/// Whether it is IK or spline IK, and has something to reach for.
bool turns_chain(const Constraint& constraint);

/// The bones of an IK or spline IK constraint, from the chain's root to the owner.
std::vector<JointId> chain_of(const Skeleton& skeleton, const Constraint& constraint);

/// Every joint, each after all that it reads. A chain's bones come before its owner, whose constraint then
/// turns them, and all else that reads them comes after that.
std::vector<JointId> solve_order(const Armature& armature);

/// Each link of the `dependency_cycle`, in words for a rigger. Empty when there is none.
std::string cycle_in_words(const Armature& armature);

} // namespace weightroom::solving
