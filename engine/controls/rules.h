#pragma once

// The constraints that move only their owner: all but IK and spline IK.

#include "engine/armature/armature.h"

namespace weightroom::solving {

/// The owner's matrix once the constraint has had so much influence. The matrices of the owner's parent and
/// of the target are final.
Affine after_rule(const Armature& armature, const Constraint& rule, float influence,
                  std::span<const Affine> matrices);

} // namespace weightroom::solving
