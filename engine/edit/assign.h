#pragma once

// Edits that give the selected skin stated weights.

#include "engine/edit/balance.h"
#include "engine/edit/selection.h"
#include "engine/surface.h"

namespace weightroom {

/// One joint's weight, passing evenly from one value to another. Beyond either end it keeps that end's value.
struct WeightGradient {
    JointId joint = 0;
    Vec3 from; ///< In the bind pose. Not the same place as `to`.
    Vec3 to;
    float from_weight = 1;
    float to_weight = 0;
    bool radial = false; ///< Outward from `from` in all directions, and not along the line.
};

/// The joint is not locked. See `set_joint_weights`.
Hindrances apply_gradient(Weights& weights, const Surface& surface, const WeightGradient& ramp,
                          const Selection& where, const EditRules& rules);

/// Hands all the weight of one joint to another, so no sum changes.
void move_weight(Weights& weights, JointId from, JointId to);

} // namespace weightroom
