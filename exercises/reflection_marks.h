#pragma once

// What the written answer is worth, for an instructor who marks it by hand.

#include "exercises/lesson.h"

namespace weightroom {

/// The card that is answered in the lesson itself. Null if the answer earns nothing.
const ReflectionCard* marked_card(const Lesson& lesson);
/// That card's share of the lesson's marks.
double reflection_worth(const Lesson& lesson);

} // namespace weightroom
