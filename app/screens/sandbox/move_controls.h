#pragma once

#include "app/screens/sandbox/sandbox_desk.h"

namespace weightroom {

/// The head of the Joints page: the switch for the Move joints mode, and in it the place of the joint at
/// hand.
class MoveControls {
public:
    /// Cuts the room that it needs off the top of `rect`.
    void draw(SandboxDesk& desk, Rect& rect);

private:
    void draw_value(SandboxDesk& desk, std::size_t axis, Vec3 place, Rect rect);
    void draw_typing(SandboxDesk& desk, std::size_t axis, Vec3 place, Rect rect);

    std::optional<std::size_t> typing_; ///< The axis whose number has the keyboard.
    Search typed_;
    std::string before_typing_;
};

} // namespace weightroom
