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

} // namespace weightroom
