#pragma once

#include "engine/skeleton.h"

namespace weightroom::motion {

/// The performer of the built-in motion capture: 2 m tall, long in the shin and the foot, in a T pose. It has
/// tips, and no motions.
Skeleton actor_skeleton();

} // namespace weightroom::motion
