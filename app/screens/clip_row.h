#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The share of the line that the menu of clips takes. The menu of joints under it ends in line with it.
inline constexpr float clip_menu_share = 0.36F;

/// At the cursor: the clips, play and pause, the playhead and Loop. They take one line, or in a narrow panel
/// two. A clip plays only while this is drawn.
void clip_row(Desk& desk);

} // namespace weightroom
