#include "exercises/marking.h"

#include <algorithm>
#include <cmath>

namespace weightroom {

double mark_for(const Lesson& lesson, const Marking& marking, const Achievement& achievement) {
    const double earned = achievement.complete ? 1
                                               : static_cast<double>(achievement.met.size()) /
                                                     static_cast<double>(lesson.criteria.size());
    const double share = std::max(0.0, earned - static_cast<double>(marking.hint_cost) * achievement.hints);
    return std::round(100 * share * static_cast<double>(lesson.marks)) / 100;
}

std::optional<std::size_t> counted_try(std::span<const MarkedTry> tries, Marking::Counts counts) {
    const auto displaces = [&](const MarkedTry& later, const MarkedTry& held) {
        if (later.begun != held.begun) {
            return later.begun;
        }
        return counts == Marking::Counts::latest ||
               (counts == Marking::Counts::best && later.mark > held.mark);
    };
    std::optional<std::size_t> counted;
    for (std::size_t index = 0; index < tries.size(); ++index) {
        if (tries[index].gradable && (!counted || displaces(tries[index], tries[*counted]))) {
            counted = index;
        }
    }
    return counted;
}

} // namespace weightroom
