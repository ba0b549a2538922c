#pragma once

// Steps that are not of the loop: a goal to reach, or a question to answer.

#include "exercises/attempt.h"

namespace weightroom {

struct Goal {};

struct Question {};

bool is_done(const Attempt& attempt, const LessonStep& step);

/// Every step of that kind has been done without its answer being shown.
bool all_earned(const Attempt& attempt, Step kind);

} // namespace weightroom
