#pragma once

#include "app/screens/lesson/lesson_screen.h"
#include "engine/platform/disk.h"

namespace weightroom {

/// The lesson that is being written, on the screen that a student gets. Its store is thrown away with it.
class Rehearsal {
public:
    enum class Purpose : std::uint8_t { trying, solving };
    enum class Wish : std::uint8_t { none, leave, again, keep };

    /// `opening` is a fresh attempt at the pack's lesson.
    Rehearsal(Purpose purpose, Pack pack, Opening opening, Graphics graphics);

    Wish draw(Rect rect, Preferences& preferences);

    Purpose purpose() const { return purpose_; }
    const LessonDesk& desk() const { return screen_.desk(); }
    const Attempt& fresh() const { return fresh_; }
    /// All that has been done so far.
    std::vector<Action> actions();

private:
    Wish draw_banner(Rect rect);

    Purpose purpose_;
    Attempt fresh_;
    ScratchFolder scratch_;
    std::unique_ptr<Course> course_;
    LessonScreen screen_;
};

} // namespace weightroom
