#pragma once

// What is wrong with the weights that an attempt starts from, and how much of it the learner has found.

#include "exercises/judge.h"

namespace weightroom {

/// Puts the variant's faults, and those that the seed chooses, into a fresh bind. Where one is a fault that
/// counting finds, the bind is tidied first, so that its view shows nothing else.
void plant_lesson_faults(Weights& weights, const Attempt& attempt, Task& task);

/// The diagnosis of the workbench's weights. Faults that the learner cannot be asked to find are notes.
std::vector<KeyFault> answer_key(const Judge& judge, const std::optional<Finding>& planted);

/// Whether the two are one fault to a learner: of one kind and one joint, on either side of the body.
/// Tears have one cure wherever they lie, so they are all one.
bool same_fault(const Body& body, const Finding& one, const Finding& other);

/// How many different faults have been spotted or shown.
int faults_found(const Attempt& attempt);

/// As many faults as the lesson asks for have been spotted unaided.
bool enough_spotted(const Attempt& attempt);
/// As many have been spotted or shown.
bool enough_found(const Attempt& attempt);

} // namespace weightroom
