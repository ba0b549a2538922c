#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// At the cursor: the clips, play and pause, the playhead and Loop. They take one line, or in a narrow panel
/// two. A clip plays only while this is drawn.
void clip_row(Desk& desk);

} // namespace weightroom
