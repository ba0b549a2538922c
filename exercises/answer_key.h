#pragma once

// What is wrong with the weights that an attempt starts from, and how much of it the learner has found.

#include "exercises/judge.h"

namespace weightroom {

/// Puts the variant's faults, and those that the seed chooses, into a fresh bind.
void plant_lesson_faults(Weights& weights, const Attempt& attempt, Task& task);

/// The diagnosis of the workbench's weights. Faults that the learner cannot be asked to find are notes.
std::vector<KeyFault> answer_key(const Judge& judge, const std::optional<Finding>& planted);

/// As many faults as the lesson asks for have been spotted unaided.
bool enough_spotted(const Attempt& attempt);
/// As many have been spotted or shown.
bool enough_found(const Attempt& attempt);

} // namespace weightroom
