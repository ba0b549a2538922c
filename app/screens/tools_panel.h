#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The desk's tools, with undo and redo, laid out from the cursor down.
void draw_tools(Desk& desk);

} // namespace weightroom
