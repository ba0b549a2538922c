#pragma once

// A worked example: the solution of another variant, with a caption for each Action.

#include "exercises/attempt.h"

namespace weightroom {

struct ExampleStep {
    std::string caption;
    Action action;
    Outcome outcome;
    Attempt after;
    std::optional<Camera> camera; ///< That of the goal that it works toward.
};

/// For an Action that its author did not caption, or that was worked out. Empty if it is not worth a word.
std::string plain_caption(const ExampleStep& step);

/// The seed of an `example` variant. In a lesson with none, of a variant other than this one's, and if there
/// are enough, other than the next.
Seed example_seed(const Lesson& lesson, Seed seed);

/// Whether the variant of `example_seed` has a solution to play.
bool has_example(const Lesson& lesson, Seed seed);

/// The answers to questions and cards are left out. A lesson that takes the learner's model is shown on the
/// built-in human. Throws InputError when the variant has no solution.
std::vector<ExampleStep> worked_example(const std::shared_ptr<const Lesson>& lesson, Seed seed, Task& task);

} // namespace weightroom
