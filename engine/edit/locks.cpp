#include "engine/edit/locks.h"

namespace weightroom {

Influences within_locks(const Influences& row, const Influences& wanted, const JointLocks& locks) {
    if (locks.empty()) {
        return wanted;
    }
    Influences held = row;
    drop_if(held, [&](const Influence& influence) { return !locks.contains(influence.joint); });
    Influences free = wanted;
    drop_if(free, [&](const Influence& influence) { return locks.contains(influence.joint); });

    const float room = 1 - weight_sum(held);
    if (room <= sum_tolerance || wanted.empty()) {
        return held;
    }
    if (free.empty()) {
        return row;
    }
    add_scaled(held, free, room / weight_sum(free));
    return held;
}

} // namespace weightroom
