#pragma once

#include "app/screens/gates_panel.h"
#include "app/screens/pose_bar.h"
#include "app/screens/preferences.h"
#include "app/screens/steps_panel.h"
#include "app/screens/viewport_panel.h"

namespace weightroom {

class LessonScreen {
public:
    /// `next` is the lesson after this one, or null.
    LessonScreen(std::unique_ptr<Session> session, Graphics graphics, const Lesson* next);

    std::optional<Request> draw(Rect rect, Preferences& preferences);

    Desk& desk() { return desk_; }
    const Desk& desk() const { return desk_; }

private:
    void draw_right_panel(Rect rect);

    Desk desk_;
    const Lesson* next_;
    StepsPanel steps_;
    ViewportPanel viewport_;
    PoseBar pose_bar_;
    GatesPanel gates_;
};

} // namespace weightroom
