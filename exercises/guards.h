#pragma once

// Ways to make a fault vanish by wrecking the skin. Each is measured against the starting weights, so that a
// model is never blamed for how it came.

#include <vector>

#include "engine/region.h"
#include "exercises/attempt.h"

namespace weightroom {

/// Skin just past one of the lesson's joints that now lags far behind it: the blend is too wide.
std::vector<PointId> collapsed_points(const Attempt& attempt);

/// Skin farther down the limb that no longer goes where the joint does.
std::vector<PointId> slack_points(const Attempt& attempt);

/// Skin outside the area being mended, and any blend being widened, that has lost much of its hold on the
/// bone under it.
std::vector<PointId> loosened_points(const Attempt& attempt, const Region& area);

} // namespace weightroom
