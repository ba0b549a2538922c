#pragma once

#include "app/screens/gallery/classroom.h"
#include "app/screens/preferences.h"

namespace weightroom {

/// What the window holds in place of an Application when it is opened for classroom mode alone. It has no
/// learner and no store.
class Presentation {
public:
    Presentation(std::vector<Exhibit> exhibits, std::size_t first, Graphics graphics, Theme theme)
        : preferences_{.theme = theme},
          hall_(std::move(exhibits)),
          classroom_(hall_, graphics, first, preferences_) {}

    void draw(Rect rect) { quitting_ = !classroom_.draw(rect) || quitting_ || ui().input.key == Key::q; }
    void ask_to_quit() { quitting_ = true; }

    bool quitting() const { return quitting_; }
    const Preferences& preferences() const { return preferences_; }
    const Classroom& classroom() const { return classroom_; }

private:
    Preferences preferences_;
    Hall hall_;
    Classroom classroom_;
    bool quitting_ = false;
};

} // namespace weightroom
