#pragma once

namespace weightroom {

/// While this lives, the Display's window fills the monitor that it is on, and the system's pointer is
/// hidden.
class FullScreen {
public:
    FullScreen();
    ~FullScreen();
    FullScreen(const FullScreen&) = delete;
    FullScreen& operator=(const FullScreen&) = delete;

private:
    // The window as it was.
    int left_ = 0;
    int top_ = 0;
    int width_ = 0;
    int height_ = 0;
};

bool is_full_screen();

} // namespace weightroom
