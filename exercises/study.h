#pragma once

// Setups: versions of one character that a learner switches between and compares.

#include "engine/skin/skinning.h"
#include "exercises/attempt.h"

namespace weightroom {

struct Study {};

/// How the setup that is on skins the character.
Skinning skinning_of(const Attempt& attempt);

/// The pose, with any joints that the setup drives turned as well.
Pose driven_pose(const Attempt& attempt, Pose pose);

} // namespace weightroom
