#pragma once

// What the pre-flight and the final check share: their rows.

#include "app/screens/checker.h"
#include "app/screens/desk.h"
#include "engine/checks/check_state.h"

namespace weightroom {

/// One line: "Checking…", or how many are in each state.
void draw_tally(std::span<const CheckState> states, bool working, std::string_view trouble);

/// One check's title and state. Returns whether it was clicked.
bool check_row(std::string_view name, std::string_view title, CheckState state, bool open);

} // namespace weightroom
