#pragma once

// Choosing among a lesson's movements. Choosing one sweeps it.

#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// A button for each, ticked once it has been taken through its range.
void draw_movement_list(LessonDesk& desk);

/// The same as a menu.
void draw_movement_menu(LessonDesk& desk, float width);

/// The first that has not been taken through its range, or else the one at hand.
std::optional<Turn> next_movement(const Attempt& attempt);

} // namespace weightroom
