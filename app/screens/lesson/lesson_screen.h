#pragma once

#include "app/screens/lesson/lesson_desk.h"
#include "app/screens/preferences.h"
#include "app/screens/request.h"

namespace weightroom {

/// One attempt: its steps, the viewport and the tools.
class LessonScreen {
public:
    /// The course outlives it.
    LessonScreen(std::unique_ptr<Session> session, Graphics graphics, Course& course);
    ~LessonScreen();

    std::optional<Request> draw(Rect rect, Preferences& preferences);

    LessonDesk& desk() { return desk_; }
    const LessonDesk& desk() const { return desk_; }

private:
    struct Panels;

    LessonDesk desk_;
    std::unique_ptr<Panels> panels_;
};

} // namespace weightroom
