#include "exercises/judge.h"

namespace weightroom {

Outcome rule(Judge& judge, const action::Hint& /*hint*/) {
    ++judge.record.hints;
    const LessonStep* step = judge.attempt.step_at_hand();
    // With nothing behind them, a step's own hints go round again.
    const bool last_resort =
        !judge.attempt.lesson().has_answer_key() || (step != nullptr && step->kind > Step::reflect);
    if (step != nullptr && !step->hints.empty()) {
        const auto given = static_cast<std::size_t>(judge.record.steps[step->title].hints++);
        if (given < step->hints.size() || last_resort) {
            return {Tone::plain, judge.attempt.filled_in(step->hints[given % step->hints.size()])};
        }
    }
    return last_resort ? refusal("This step has no hint. Read it again.") : hint_at_faults(judge);
}

} // namespace weightroom
