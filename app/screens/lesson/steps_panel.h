#pragma once

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/request.h"

namespace weightroom {

/// The left of the lesson screen: where the learner is, what to do now, and what is still to be met.
class StepsPanel {
public:
    /// `next` is the lesson after this one, or null.
    std::optional<Request> draw(LessonDesk& desk, Rect rect, const Lesson* next);

private:
    void draw_stepper(const Attempt& attempt);
    void draw_step(LessonDesk& desk, Step step);

    std::optional<Step> rereading_; ///< A step that is done, whose text has been called back.
    std::optional<Step> last_step_;
};

} // namespace weightroom
