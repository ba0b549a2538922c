#pragma once

// What each step asks the learner to do, laid out from the cursor down.

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/request.h"

namespace weightroom {

/// The step's main button, and whatever else it offers.
void draw_step_controls(LessonDesk& desk, Step step);

/// The names on offer for the fault at the marker.
void draw_fault_choices(LessonDesk& desk);

/// The question and a box for the answer, with none of the lesson's text.
void draw_reflection_card(LessonDesk& desk);

/// How the attempt ended, the model answer and the way on. `next` is null after the last lesson.
std::optional<Request> draw_ending(const LessonDesk& desk, const Lesson* next);

} // namespace weightroom
