#pragma once

// Changing some of a vertex's weights, and having the rest make up the difference.

#include <span>

#include "engine/edit/locks.h"

namespace weightroom {

struct EditRules {
    JointLocks locks;
    bool normalize = true; ///< Auto-normalise: a row that is changed sums to 1 afterwards.
};

/// Why a weight did not become what was asked.
enum class Hindrance : std::uint8_t {
    none,
    no_other_joint, ///< It could not fall, since no other joint was there to take the weight.
    took_all,       ///< The vertex had no weight, so the joint got all of it.
    locks,
};

/// Gives each of `wanted`, none of which is locked, precisely its weight; 0 removes it. Under auto-normalise
/// the other unlocked joints make up the difference to 1, in their present ratios.
Hindrance set_joint_weights(Influences& row, std::span<const Influence> wanted, const EditRules& rules);

/// `wanted`, but with the locked joints as they are in `row`. Under auto-normalise, see `within_locks`.
Influences within_rules(const Influences& row, const Influences& wanted, const EditRules& rules);

/// The points at which an edit met each hindrance.
struct Hindrances {
    std::vector<PointId> no_other_joint;
    std::vector<PointId> took_all;
    std::vector<PointId> locks;

    void note(Hindrance hindrance, PointId point);
};

} // namespace weightroom
