#pragma once

#include "engine/math.h"

namespace weightroom {

/// A hip, a knee and an ankle, or the like.
struct TwoBones {
    Vec3 root;
    Vec3 middle;
    Vec3 end;
};

/// The same lengths from the same root, with the end on the target and the middle toward the pole, which is a
/// place. It straightens toward a target that is too far, and folds toward one that is too near.
TwoBones reach_with(const TwoBones& limb, Vec3 target, Vec3 pole);

/// The degrees from straight at which two bones of these lengths have their ends nearest to `span` apart.
float bend_to_span(float upper, float lower, float span);

/// The unit vector, square to a unit `line`, on whose side `direction` lies. Zero if it runs along the line.
Vec3 side_of_line(Vec3 line, Vec3 direction);

} // namespace weightroom
