#pragma once

// A lesson's steps: their text in its Markdown, and their order.

#include "exercises/lesson.h"
#include "exercises/pack_problem.h"

namespace weightroom {

/// Whether it is one of the six from Bind to Reflect.
bool is_loop_step(const LessonStep& step);

/// Whether an attempt that meets these criteria has been through every step, with help or without.
bool reached_end(const Lesson& lesson, const std::vector<Criterion>& criteria_met);

struct StepsText {
    std::string introduction; ///< What stands between the title and the first step.
    std::vector<LessonStep> steps;
};

/// Cuts a lesson's Markdown at its second-level headings. A heading is one of the loop's six ("## Bind"), or
/// the title of one of `described`, which says what else there is to that step. Throws InputError, naming
/// `source`, for any other heading, a step with no text, and an order that nobody could follow.
StepsText read_steps(std::string_view markdown, std::string_view source,
                     const std::vector<LessonStep>& described, const std::vector<Criterion>& criteria);

/// The same, but it adds each problem to the list and goes on.
StepsText read_steps(std::string_view markdown, std::string_view source,
                     const std::vector<LessonStep>& described, const std::vector<Criterion>& criteria,
                     PackProblems& problems);

} // namespace weightroom
