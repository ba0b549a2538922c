#include "exercises/goals.h"

#include <algorithm>

#include "exercises/judge.h"

namespace weightroom {

bool is_done(const Attempt& attempt, const LessonStep& step) {
    const auto found = attempt.record().steps.find(step.title);
    return found != attempt.record().steps.end() && found->second.done;
}

bool all_earned(const Attempt& attempt, Step kind) {
    return attempt.lesson().has(kind) &&
           std::ranges::all_of(attempt.lesson().steps, [&](const LessonStep& step) {
               return step.kind != kind ||
                      (is_done(attempt, step) && !attempt.record().steps.at(step.title).helped);
           });
}

Outcome rule(Judge& /*judge*/, const action::Choose& /*choice*/) {
    return refusal("No question has been asked.");
}

void check_goals(Judge& /*judge*/, const Action& /*action*/, Outcome& /*outcome*/) {}

} // namespace weightroom
