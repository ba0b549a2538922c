#pragma once

// What the steps panel holds under a step's text.

#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// The one obvious next step, which Ctrl+Enter presses too. A width of 0 is the whole line.
bool primary(std::string_view label, const char* symbol, std::string_view why_not = {}, float width = 0);

/// The buttons of one of the loop's steps.
void draw_step_controls(LessonDesk& desk, Step step);

/// The names on offer for the place under the marker.
void draw_fault_choices(LessonDesk& desk);

} // namespace weightroom
