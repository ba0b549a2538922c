#pragma once

#include "engine/skeleton.h"

namespace weightroom::modelling {

/// The spine, then the left side, then the right. Parents come before their children.
Skeleton human_skeleton();

/// In the hand's frame. The forearm's joint is at `forearm_y`, inside the stub.
Skeleton hand_skeleton(float forearm_y);

Skeleton tube_skeleton();

/// The body, then the left side from front to back, then the right.
Skeleton creature_skeleton();

} // namespace weightroom::modelling
