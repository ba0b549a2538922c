#pragma once

#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// Under a lesson's viewport: its movement, the pose rows, and the two screenshots.
class LessonBar {
public:
    explicit LessonBar(Graphics graphics) : thumbnails_{Stage(graphics), Stage(graphics)} {}

    void draw(LessonDesk& desk, Rect rect);

private:
    void draw_thumbnail(LessonDesk& desk, ShotRole role, ImVec2 size);

    std::array<Stage, 2> thumbnails_;
};

} // namespace weightroom
