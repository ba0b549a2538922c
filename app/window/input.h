#pragma once

// Dear ImGui 1.86 looks at the mouse once a frame, so a quick click on a slow frame would vanish. Events wait
// here instead, and each frame takes only as many as it can tell apart.

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace weightroom {

/// The letters only arrive as keys with Ctrl held. Otherwise they are text.
enum class Key : std::uint8_t {
    left,
    right,
    up,
    down,
    home,
    end,
    backspace,
    erase,
    enter,
    escape,
    tab,
    a,
    c,
    e,
    o,
    q,
    v,
    x,
    y,
    z,
};

enum class MouseButton : std::uint8_t { left, right, middle };

struct Modifiers {
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
};

namespace event {

/// In pixels from the window's top left.
struct Move {
    float x = 0;
    float y = 0;
};

struct Press {
    MouseButton button = MouseButton::left;
    bool down = false;
};

struct Wheel {
    float x = 0;
    float y = 0;
};

struct Text {
    std::string utf8;
};

struct Drop {
    std::filesystem::path file;
};

} // namespace event

using Event = std::variant<event::Move, event::Press, event::Wheel, event::Text, event::Drop, Key, Modifiers>;

/// Where the pointer is while it is outside the window.
inline constexpr event::Move pointer_away{-1e6F, -1e6F};

struct FrameInput {
    event::Move pointer = pointer_away;
    std::array<bool, 3> buttons{}; ///< By MouseButton.
    Modifiers held;

    std::vector<event::Move> path; ///< Every place that the pointer passed since the last frame.
    event::Wheel wheel;
    std::string text;
    std::optional<Key> key;
    std::optional<std::filesystem::path> dropped;
};

class InputQueue {
public:
    void push(Event event) { waiting_.push_back(std::move(event)); }
    bool empty() const { return waiting_.empty(); }

    /// One press, key or drop; or else a run of moves, of wheel turns or of text.
    FrameInput next_frame();

    /// How many button changes, wheel turns, keys and characters have been handed out.
    std::size_t strokes_taken() const { return strokes_; }

private:
    std::deque<Event> waiting_;
    FrameInput lasting_;
    std::size_t strokes_ = 0;
};

} // namespace weightroom
