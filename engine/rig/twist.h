#pragma once

// Twist joints lie along a bone, and each takes a share of the twist of the joint at its far end, their
// driver. No two neighbours then turn far apart, so linear blending loses next to no girth between them.

#include <vector>

#include "engine/mesh.h"
#include "engine/pose.h"
#include "engine/weights.h"

namespace weightroom {

/// Appends `count` twist joints, evenly spaced, as children of the driver's parent, which it must have. They
/// are helpers, so a bind gives them nothing.
void add_twist_joints(Skeleton& skeleton, JointId driver, int count);

/// Those that were added for this driver, from the far end of the bone to the driver's.
std::vector<JointId> twist_joints_of(const Skeleton& skeleton, JointId driver);

/// Hands the weight of the driver's parent to the two twist joints that each vertex lies between.
void split_along_twist(Weights& weights, const Mesh& mesh, const Skeleton& skeleton, JointId driver);

/// Each twist joint takes as much of the driver's twist as it lies along the bone.
void drive_twist(Pose& pose, const Skeleton& skeleton, JointId driver);

} // namespace weightroom
