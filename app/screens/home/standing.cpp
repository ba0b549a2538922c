#include "app/screens/home/standing.h"

#include <algorithm>

#include "exercises/dealing.h"
#include "exercises/steps.h"

namespace weightroom {

LessonState state_of(const LessonStanding& standing) {
    return standing.ever_complete                               ? LessonState::complete
           : !standing.can_continue                             ? LessonState::not_started
           : reached_end(*standing.lesson, standing.latest_met) ? LessonState::with_help
                                                                : LessonState::in_progress;
}

bool under_way(const LessonStanding& standing) {
    return standing.can_continue && !reached_end(*standing.lesson, standing.latest_met);
}

const LessonStanding* up_next(std::span<const LessonStanding> standings, std::string_view last) {
    auto from = std::ranges::find_if(standings,
                                     [&](const LessonStanding& one) { return goes_by(*one.lesson, last); });
    if (from == standings.end()) {
        from = std::ranges::find_if(standings, under_way);
    }
    if (from != standings.end() && under_way(*from)) {
        return &*from;
    }
    const auto start = static_cast<std::size_t>(from - standings.begin());
    const LessonStanding* in_other_pack = nullptr;
    const LessonStanding* helped = nullptr;
    for (std::size_t step = 0; step < standings.size(); ++step) {
        const LessonStanding& standing = standings[(start + step) % standings.size()];
        if (state_of(standing) < LessonState::with_help) {
            if (from == standings.end() || standing.lesson->pack == from->lesson->pack) {
                return &standing;
            }
            in_other_pack = in_other_pack == nullptr ? &standing : in_other_pack;
        }
        helped = helped == nullptr && state_of(standing) == LessonState::with_help ? &standing : helped;
    }
    return in_other_pack != nullptr ? in_other_pack : helped;
}

std::vector<const LessonStanding*> advised_first(std::span<const LessonStanding> standings,
                                                 const Lesson& lesson) {
    std::vector<const LessonStanding*> advised;
    for (const LessonStanding& standing : standings) {
        if (is_prerequisite(*standing.lesson, lesson) && state_of(standing) < LessonState::with_help) {
            advised.push_back(&standing);
        }
    }
    return advised;
}

} // namespace weightroom
