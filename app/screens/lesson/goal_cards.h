#pragma once

// What the steps panel holds under the text of a goal or a question.

#include "app/screens/lesson/meter.h"

namespace weightroom {

/// Its readings and their targets, a slider for each angle, and its hints.
void draw_goal(LessonDesk& desk, Meter& meter, const LessonStep& step);

void draw_question(LessonDesk& desk, const LessonStep& step);

/// A step that has just been done, with what it taught. Returns whether the learner has gone on.
bool draw_finished(LessonDesk& desk, Meter& meter, const LessonStep& step);

} // namespace weightroom
