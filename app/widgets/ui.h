#pragma once

// What every widget shares during a frame. It hangs off ImGui's context, as ImGui's own state does.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/widgets/focus.h"
#include "app/widgets/fonts.h"
#include "app/widgets/theme.h"
#include "app/window/display.h"

namespace weightroom {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}
inline ImVec2 operator*(ImVec2 a, float scale) {
    return {a.x * scale, a.y * scale};
}
inline float length(ImVec2 a) {
    return std::hypot(a.x, a.y);
}

/// In the window's pixels. Each `cut` takes a strip off one side, and returns it.
struct Rect {
    ImVec2 min;
    ImVec2 max;

    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 size() const { return max - min; }
    ImVec2 centre() const { return (min + max) * 0.5F; }
    Rect inset(float x, float y) const { return {min + ImVec2(x, y), max - ImVec2(x, y)}; }
    bool contains(ImVec2 p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }

    Rect cut_left(float amount) { return {{std::exchange(min.x, min.x + amount), min.y}, {min.x, max.y}}; }
    Rect cut_top(float amount) { return {{min.x, std::exchange(min.y, min.y + amount)}, {max.x, min.y}}; }
    Rect cut_right(float amount) {
        max.x -= amount;
        return {{max.x, min.y}, {max.x + amount, max.y}};
    }
    Rect cut_bottom(float amount) {
        max.y -= amount;
        return {{min.x, max.y}, {max.x, max.y + amount}};
    }
};

/// What one frame put on the screen, for the probe.
struct Shown {
    struct Control {
        std::string name;
        Rect rect;
        bool enabled = true;
        bool explained = true; ///< It has a tooltip, or is a picture.
    };
    std::vector<Control> controls; ///< Only those that are wholly in view.
    std::vector<std::string> texts;
    std::string focused; ///< The control that the keyboard works, if any.
};

struct Ui {
    Display& display;
    Fonts fonts;
    float scale = 1;
    FrameInput input;
    Focus focus;

    // Gathered afresh each frame.
    Shown shown;
    Cursor cursor = Cursor::arrow;
    std::optional<double> wake_seconds; ///< When to draw again, if no event comes first.
    bool busy = false;                  ///< Something is under way that will change the screen.
    bool dialog_shown = false;
    bool typing = false;

    bool under_dialog = false; ///< What is being drawn has a dialog over it.
    bool was_typing = false;   ///< A text box had the keyboard in the last frame.
    ImGuiID resting_on = 0;    ///< The item under the pointer, for tooltips.
    double resting_since = 0;
    std::string menu_filter; ///< What has been typed into the open menu.
    float right_margin = 0;  ///< The padding of the card being drawn.

    void begin_frame(FrameInput frame_input);
};

Ui& ui();

/// Whole pixels, for a size in the theme's units.
float px(float units);

/// Asks for another frame within this time.
void wake_in(double seconds);
/// As `wake_in`, for work or movement that has yet to end.
void busy_for(double seconds);

/// Whether keys are meant for what is being drawn, and not for a dialog or a menu over it.
bool has_keyboard();
/// Takes this frame's key if it is that one, so that nothing else acts on it.
bool take_key(Key key);
/// Whether the character was typed as a shortcut: outside any text box.
bool typed(char character);

/// Takes the next place in the layout. A width of 0 is all that is left of the line.
Rect claim(float width, float height);
/// Leaves this much more room, in units, before the next item.
void space(float units);
/// The width of each of `count` equal items that fill the line.
float share_of_line(int count);

void note_control(std::string_view name, Rect rect, bool enabled = true, bool explained = true);

/// A padded region that lays out from top to bottom, and scrolls if it must, until the end of the scope.
class Panel {
public:
    Panel(const char* name, Rect rect, ImVec2 padding, bool scrolls = true);
    ~Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

/// The open pop-up of that name, which holds all that is laid out until the end of the scope. Esc closes it.
class Menu {
public:
    explicit Menu(const char* name, ImGuiWindowFlags flags = ImGuiWindowFlags_None);
    ~Menu();
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;

    explicit operator bool() const { return open_; }

private:
    bool open_;
    float outer_margin_ = 0;
};

/// A rounded box behind all that is laid out until the end of the scope.
class Card {
public:
    explicit Card(ImU32 fill = colour::card, float padding_units = 12);
    ~Card();
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;

private:
    ImU32 fill_;
    float padding_;
    float outer_margin_;
    Rect top_edge_;
    ImDrawListSplitter layers_;
};

/// The width left on the line, inside any card.
float room();

} // namespace weightroom
