#pragma once

#include "app/screens/lesson/gates_panel.h"
#include "app/screens/lesson/lesson_bar.h"
#include "app/screens/lesson/steps_panel.h"
#include "app/screens/lesson/wipe.h"
#include "app/screens/preferences.h"
#include "app/screens/viewport_panel.h"

namespace weightroom {

class LessonScreen {
public:
    /// `next` is the lesson after this one, or null.
    LessonScreen(std::unique_ptr<Session> session, Graphics graphics, const Lesson* next);

    std::optional<Request> draw(Rect rect, Preferences& preferences);

    LessonDesk& desk() { return desk_; }
    const LessonDesk& desk() const { return desk_; }

private:
    LessonDesk desk_;
    const Lesson* next_;
    StepsPanel steps_;
    ViewportPanel viewport_;
    Wipe wipe_;
    LessonBar bar_;
    GatesPanel gates_;
};

} // namespace weightroom
