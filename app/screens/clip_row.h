#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// One line at the cursor: the model's clips, play and pause, the playhead and Loop. A clip plays only while
/// this is drawn.
void clip_row(Desk& desk);

} // namespace weightroom
