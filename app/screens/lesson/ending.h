#pragma once

// The end of a lesson: the card, and what follows it.

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/request.h"

namespace weightroom {

void draw_reflection_card(LessonDesk& desk);

/// `next` is null after the last lesson.
std::optional<Request> draw_ending(const LessonDesk& desk, const Lesson* next);

} // namespace weightroom
