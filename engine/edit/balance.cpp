#include "engine/edit/balance.h"

#include <algorithm>

namespace weightroom {
namespace {

/// A weight this near to what was asked is what was asked.
constexpr float rounding = 1e-5F;

} // namespace

Hindrance set_joint_weights(Influences& row, std::span<const Influence> wanted, const EditRules& rules) {
    Influences own;
    Influences others = row;
    for (const Influence& influence : wanted) {
        set_weight(own, influence.joint, influence.weight);
        set_weight(others, influence.joint, 0);
    }
    if (!rules.normalize) {
        row = std::move(others);
        add_scaled(row, own, 1);
        return Hindrance::none;
    }
    Influences held = others;
    drop_if(held, [&](Influence influence) { return !rules.locks.contains(influence.joint); });
    drop_if(others, [&](Influence influence) { return rules.locks.contains(influence.joint); });
    const bool locked = !held.empty();
    const float room = std::max(0.0F, 1 - weight_sum(held));
    const float asked = weight_sum(own);

    Hindrance hindrance = Hindrance::none;
    if (others.empty() && asked < room - rounding) {
        hindrance = locked ? Hindrance::locks : row.empty() ? Hindrance::took_all : Hindrance::no_other_joint;
    } else if (locked && asked > room + rounding) {
        hindrance = Hindrance::locks;
    }
    if (own.empty() && others.empty()) {
        return row.empty() ? Hindrance::none : hindrance;
    }
    if (others.empty() || asked > room - rounding) {
        normalize(own);
        add_scaled(held, own, room > rounding ? room : 0);
    } else {
        normalize(others);
        add_scaled(held, own, 1);
        add_scaled(held, others, room - asked);
    }
    // A stroke that is wholly blocked must not make an undo step out of rounding.
    if (hindrance == Hindrance::none || difference(row, held) > rounding) {
        row = std::move(held);
    }
    return hindrance;
}

Influences within_rules(const Influences& row, const Influences& wanted, const EditRules& rules) {
    if (rules.normalize) {
        return within_locks(row, wanted, rules.locks);
    }
    Influences result = wanted;
    for (const JointId joint : rules.locks) {
        set_weight(result, joint, weight_of(row, joint));
    }
    return result;
}

void Hindrances::note(Hindrance hindrance, PointId point) {
    if (hindrance != Hindrance::none) {
        (hindrance == Hindrance::locks      ? locks
         : hindrance == Hindrance::took_all ? took_all
                                            : no_other_joint)
            .push_back(point);
    }
}

} // namespace weightroom
