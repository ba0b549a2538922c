#pragma once

#include <imgui.h>

#include <vector>

#include "app/window/input.h"

namespace weightroom {

/// How a control answers the keyboard.
enum class Keying : std::uint8_t {
    press, ///< Enter or Space clicks it.
    slide, ///< Left and Right move it.
    field, ///< A text box that is not being typed in. Arriving clicks it.
    text,  ///< The one that is. It keeps every key but Tab.
};

/// Which control the keyboard works. None does until Tab is pressed, or an arrow in a menu, and none after a
/// click or Esc, so shortcuts keep their keys for whoever uses the mouse. Controls are visited in the order
/// in which they are drawn.
class Focus {
public:
    struct Keys {
        bool focused = false;
        bool arrived = false;
        bool pressed = false;
        int nudge = 0;           ///< -1 or 1.
        bool nudge_over = false; ///< The last frame had one, and this has none.
    };

    /// Takes from the input the keys that it acts on. `typing` says that a text box has the keyboard.
    void begin_frame(FrameInput& input, bool typing);
    /// Each control in reach calls this, once a frame.
    Keys visit(ImGuiID control, Keying keying, bool in_dialog);

    /// While there are controls in a menu, only they are in reach.
    void set_in_menu(bool inside) { in_menu_ = inside; }
    /// The first key goes to the control that was visited last.
    void start_at_last() { start_ = stops_.empty() ? 0 : stops_.back().control; }
    /// The control that was visited last matters less than any other, and comes after them all.
    void put_last() {
        if (!stops_.empty()) {
            stops_.back().late = true;
        }
    }
    std::size_t visited() const { return stops_.size(); }
    /// Those visited since there were so many go from left to right, however they were drawn.
    void order_across(std::size_t since);
    bool is_on() const { return focused_ != 0; }
    bool moved() const { return keys_.arrived; }

private:
    struct Stop {
        ImGuiID control = 0;
        Keying keying = Keying::press;
        bool in_dialog = false;
        bool in_menu = false;
        const ImDrawList* panel = nullptr;
        float left = 0;
        bool late = false;
    };

    const Stop* stop_of(ImGuiID control) const;
    void drop();
    void return_to_opener();
    void move(bool forward, bool by_panel);
    void work(const Stop& stop, FrameInput& input, bool typing);

    std::vector<Stop> stops_;
    ImGuiID focused_ = 0;
    ImGuiID start_ = 0;
    /// What was last pressed on the screen, and in a dialog. It gets the focus back once what it opened has
    /// gone.
    std::array<ImGuiID, 2> openers_{};
    Keys keys_;
    bool in_menu_ = false;
};

} // namespace weightroom
