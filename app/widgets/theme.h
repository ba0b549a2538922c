#pragma once

// The look of the window. Sizes are in units that `px` turns into pixels.

#include <imgui.h>

#include <array>

#include "app/viewport/colours.h"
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

/// Fork Awesome.
namespace icon {

inline constexpr const char* again = "\uf021";
inline constexpr const char* alert = "\uf06a";
inline constexpr const char* bones = "\uf1ae";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* chosen = "\uf192";
inline constexpr const char* chisel = "\uf066";
inline constexpr const char* clean = "\uf12d";
inline constexpr const char* clock = "\uf017";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* colours = "\uf03e";
inline constexpr const char* compare = "\uf0db";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* done = "\uf058";
inline constexpr const char* export_file = "\uf019";
inline constexpr const char* fill = "\uf043";
inline constexpr const char* flood = "\uf0c8";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* frame = "\uf05b";
inline constexpr const char* ghost = "\uf24d";
inline constexpr const char* gradient = "\uf042";
inline constexpr const char* hammer = "\uf0e3";
inline constexpr const char* hand = "\uf256";
inline constexpr const char* help = "\uf29c";
inline constexpr const char* hint = "\uf0eb";
inline constexpr const char* home = "\uf015";
inline constexpr const char* info = "\uf05a";
inline constexpr const char* lesson = "\uf19d";
inline constexpr const char* limit = "\uf0b0";
inline constexpr const char* link = "\uf0c1";
inline constexpr const char* list = "\uf03a";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* loop = "\uf079";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* model = "\uf1b2";
inline constexpr const char* more = "\uf1de";
inline constexpr const char* move_weight = "\uf0ec";
inline constexpr const char* next = "\uf061";
inline constexpr const char* open = "\uf07c";
inline constexpr const char* paste = "\uf0ea";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* plant = "\uf188";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* sample = "\uf1fb";
inline constexpr const char* scales = "\uf24e";
inline constexpr const char* search = "\uf002";
inline constexpr const char* select = "\uf245";
inline constexpr const char* settings = "\uf013";
inline constexpr const char* smooth = "\uf0d0";
inline constexpr const char* ticked = "\uf14a";
inline constexpr const char* to_do = "\uf10c";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* unlock = "\uf09c";
inline constexpr const char* unticked = "\uf096";
inline constexpr const char* up = "\uf062";
inline constexpr const char* wipe = "\uf07e";
inline constexpr const char* wireframe = "\uf00a";

inline constexpr std::array all{
    again,    alert,    bones,       brush, camera,      check,  chosen, clock,     close,    colours,
    compare,  done,     export_file, fill,  flood,       folder, frame,  hand,      help,     hint,
    home,     info,     lesson,      limit, link,        list,   lock,   loop,      minus,    model,
    next,     open,     pause,       plant, play,        plus,   redo,   scales,    search,   select,
    settings, smooth,   to_do,       undo,  unlock,      up,     wipe,   wireframe, chisel,   clean,
    copy,     gradient, hammer,      more,  move_weight, paste,  sample, ticked,    unticked, ghost};

} // namespace icon

/// Sets the colours, and ImGui's own style, which scroll bars, pop-ups and spacing follow.
void apply_theme(Theme theme, float scale);

} // namespace weightroom
