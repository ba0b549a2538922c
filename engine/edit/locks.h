#pragma once

#include <set>

#include "engine/weights.h"

namespace weightroom {

/// The joints whose weights no bind and no edit may change.
using JointLocks = std::set<JointId>;

/// `wanted`, as near as the locks allow: locked joints keep the weights that they have in `row`, and the
/// others share what is left of 1 in the ratios of `wanted`. Where `wanted` has only locked joints and they
/// leave room, there is nothing to fill it with, and `row` comes back unchanged. An empty `wanted` removes
/// all that is not locked.
Influences within_locks(const Influences& row, const Influences& wanted, const JointLocks& locks);

} // namespace weightroom
