#pragma once

#include "app/screens/lesson/lesson_desk.h"

namespace weightroom {

/// A lesson's rigging tools: one panel at a time, which each step may choose.
class RiggingTools {
public:
    /// Once a frame, with the step that is on screen.
    void update(LessonDesk& desk, const LessonStep* step);
    void draw(LessonDesk& desk);

private:
    std::optional<Tool> open_;
    const LessonStep* step_ = nullptr;
};

} // namespace weightroom
