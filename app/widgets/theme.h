#pragma once

// The look of the window. Sizes are in units that `px` turns into pixels.

#include <imgui.h>

#include <array>

#include "app/viewport/colours.h"
#include "app/widgets/icons.h"
#include "app/widgets/theme_name.h"

namespace weightroom {

constexpr ImU32 packed(Colour colour) {
    const auto byte = [](float channel) { return static_cast<ImU32>(channel * 255.99F); };
    return IM_COL32(byte(colour.red), byte(colour.green), byte(colour.blue), byte(colour.alpha));
}

constexpr ImU32 faded(ImU32 colour, float alpha) {
    return (colour & ~IM_COL32_A_MASK) | (static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT);
}

struct Palette {
    ImU32 panel;
    ImU32 bar;
    ImU32 card;
    ImU32 control;
    ImU32 control_hovered;
    ImU32 line;
    ImU32 text;
    ImU32 prose;
    ImU32 muted;
    ImU32 disabled;
    ImU32 accent;
    ImU32 accent_hovered;
    ImU32 on_accent;
    // The two states, which always come with an icon as well.
    ImU32 good;
    ImU32 warning;
};

const Palette& palette_of(Theme theme);

/// These change with the theme, so read them while drawing, and keep no copy.
namespace colour {

/// Only `apply_theme` and OnPicture set it.
extern Palette in_use;

inline constexpr const ImU32& panel = in_use.panel;
inline constexpr const ImU32& bar = in_use.bar;
inline constexpr const ImU32& card = in_use.card;
inline constexpr const ImU32& control = in_use.control;
inline constexpr const ImU32& control_hovered = in_use.control_hovered;
inline constexpr const ImU32& line = in_use.line;
inline constexpr const ImU32& text = in_use.text;
inline constexpr const ImU32& prose = in_use.prose;
inline constexpr const ImU32& muted = in_use.muted;
inline constexpr const ImU32& disabled = in_use.disabled;
inline constexpr const ImU32& accent = in_use.accent;
inline constexpr const ImU32& accent_hovered = in_use.accent_hovered;
inline constexpr const ImU32& on_accent = in_use.on_accent;
inline constexpr const ImU32& good = in_use.good;
inline constexpr const ImU32& warning = in_use.warning;

} // namespace colour

/// A character has the same dark backdrop in every theme, so that the colours on its skin read the same. What
/// is drawn over it takes the dark theme's colours, until the end of the scope.
class OnPicture {
public:
    OnPicture();
    ~OnPicture();
    OnPicture(const OnPicture&) = delete;
    OnPicture& operator=(const OnPicture&) = delete;

private:
    Palette outer_;
};

namespace metric {

inline constexpr float padding = 16;
inline constexpr float gap = 6;
inline constexpr float control = 30; ///< The height of a button or a slider.
inline constexpr float large_control = 38;
inline constexpr float rounding = 6;

} // namespace metric

/// Sets the colours, and ImGui's own style, which scroll bars, pop-ups and spacing follow.
void apply_theme(Theme theme, float scale);

} // namespace weightroom
