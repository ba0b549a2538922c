#pragma once

// Controls. Each has a `name`, which is its identity for ImGui and for the probe and is never shown. One with
// a `why_not` is disabled, and gives that reason when it is pointed at.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/widgets/text.h"

namespace weightroom {

/// What the pointer, or the keyboard in its place, is doing to a control.
struct Touch {
    Rect rect;
    bool hovered = false;
    bool held = false;
    bool clicked = false;
    bool released = false; ///< Wherever the pointer has gone.
    bool keyed = false;    ///< The click came from the keyboard.
    int nudge = 0;         ///< -1 or 1, from the arrow keys, for one that slides.
};

/// The behaviour of a button, with nothing drawn. A width of 0 is all that is left of the line.
Touch touch_area(std::string_view name, ImVec2 size, std::string_view tip, std::string_view why_not = {},
                 Keying keying = Keying::press);

/// Under a row of a list: tinted while it is the chosen one, and lit under the pointer.
void draw_row_ground(const Touch& touch, bool chosen);

enum class Look : std::uint8_t {
    plain,
    primary, ///< The one obvious next step.
    quiet,   ///< No box until it is pointed at.
    link,    ///< Quiet and small, in the accent colour.
};

struct Button {
    std::string_view name;
    std::string_view label;
    std::string_view icon;
    Look look = Look::plain;
    float width = 0; ///< In pixels. 0 fits the label.
    float height_units = metric::control;
    bool on = false;
    std::string_view tip;
    std::string_view why_not;
};

bool button(const Button& spec);
float width_of(const Button& spec);

struct Slider {
    std::string_view name;
    std::string_view label;
    std::string value_text;
    float least = 0;
    float most = 1;
    float step = 0.01F;
    float width = 0; ///< In pixels. 0 is all that is left of the line.
    std::string_view tip;
    std::string_view why_not;
};

/// The value follows the pointer while the result is `held`. An arrow key holds it for one frame, and with
/// Shift moves it by a single step.
Touch slider(const Slider& spec, float& value);

struct Counter {
    std::string_view name;
    int least = 1;
    int most = 8;
    int step = 1; ///< Values are `least` and the multiples of this.
    std::string_view tip;
    std::string_view why_not;
};

inline constexpr float counter_units = 72;

/// A number between a minus and a plus. Returns whether it changed.
bool counter(const Counter& spec, int& value);

struct Choice {
    std::string_view name;
    std::span<const std::string> options;
    std::optional<std::size_t> chosen;
    float width = 0; ///< In pixels. 0 is all that is left of the line.
    std::string_view tip;
    std::string_view why_not;
};

/// All options side by side. Returns the one that was clicked.
std::optional<std::size_t> segments(const Choice& spec);

/// A menu of the options. Typing filters a long one.
std::optional<std::size_t> dropdown(const Choice& spec);

void progress_bar(Rect rect, float share);

/// A strip that is dragged sideways. Returns the pointer's x while it is held.
std::optional<float> splitter(std::string_view name, Rect strip);

} // namespace weightroom
