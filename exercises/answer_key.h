#pragma once

// What is wrong with the weights that an attempt starts from, and how much of it the learner has found.

#include "exercises/judge.h"

namespace weightroom {

/// The weights with the variant's faults, those that the seed chooses, and then those that were painted.
Weights with_lesson_faults(Weights weights, const Attempt& attempt);

/// The diagnosis of the workbench's weights. Faults that the learner cannot be asked to find are notes. Given
/// the `sound` weights that these were made from, so are the faults that lie where nothing was spoilt.
std::vector<KeyFault> answer_key(const Judge& judge, const std::optional<Finding>& planted,
                                 const Weights* sound);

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
