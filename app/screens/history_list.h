#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The edits, newest first, laid out from the cursor down. A click undoes or redoes as far as that one.
void draw_history(Desk& desk);

} // namespace weightroom
