#pragma once

// What is written and drawn over the picture. It costs no new picture, so it can follow the pointer freely.

#include "app/screens/gestures.h"
#include "app/viewport/colours.h"

namespace weightroom {

/// The fill of every box that lies on the picture.
inline ImU32 note_fill() {
    return faded(colour::bar, 0.84F);
}

/// One line in a box, placed so that `pivot` (0 to 1 across the box, each way) is at `anchor`.
Rect draw_tag(ImVec2 anchor, ImVec2 pivot, std::string_view text,
              TextStyle style = {Font::small, colour::prose});

/// In the bottom left corner.
void draw_legend(Rect picture, const Legend& legend);

void draw_marker(ImVec2 at);

inline constexpr float progress_box_units = 50;

/// Returns whether its Cancel was clicked.
bool progress_box(std::string_view cancel_name, Rect box, std::string_view text, float share);

/// While an Action is taking long: its progress, and Cancel.
void draw_progress(Desk& desk, Rect picture);

} // namespace weightroom
