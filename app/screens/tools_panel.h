#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The desk's tools, with undo and redo, laid out from the cursor down.
void draw_tools(Desk& desk);

/// The first line of a panel that takes their place.
void draw_title_with_undo(Desk& desk, std::string_view title);

} // namespace weightroom
