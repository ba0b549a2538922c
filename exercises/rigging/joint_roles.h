#pragma once

// What part a joint plays among a rigging's controls and constraints.

#include "exercises/rigging/rigging.h"

namespace weightroom {

/// Whether a drag moves the joint, where it would turn any other.
bool is_control(const Skeleton& skeleton, const Rigging& rigging, JointId joint);

/// `hidden`, and the controls that carry the body. A clip moves the body itself, and would leave those
/// behind.
std::vector<JointId> hidden_under_clip(const Skeleton& skeleton, std::vector<JointId> hidden);

/// Whether it is a link of any IK chain.
bool is_turned_by_ik(const Skeleton& skeleton, const Rigging& rigging, JointId joint);

/// A constraint of that kind for the joint, which changes nothing until it is set.
Constraint fresh_constraint(const Skeleton& skeleton, JointId owner, ConstraintKind kind);

} // namespace weightroom
