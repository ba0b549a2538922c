#pragma once

#include "exercises/editing.h"
#include "exercises/rigging/rig_action.h"

namespace weightroom {

/// Applies the Action as one undo step. A refusal leaves the workbench as it was. Throws Cancelled.
Outcome perform_rigging(Workbench& bench, const RigAction& action, Task& task);

/// The skeleton and the rigging that the Action would leave, to be shown while a drag is under way. It binds
/// nothing. Nothing when it would be refused.
std::optional<RigState> rig_preview(const Workbench& bench, const RigAction& action);

/// "forearm.L · IK".
std::string constraint_title(const Skeleton& skeleton, const Constraint& constraint);

/// The mesh's height, which is what a foot's slide is judged against.
float height_of(const Body& body);

/// "1.2 cm (0.7% of its height)", where a unit is a metre.
std::string slide_text(const Body& body, const Take& take);

} // namespace weightroom
