#pragma once

#include "exercises/action.h"
#include "exercises/outcome.h"

namespace weightroom {

/// Plants the fault as one undo step, whatever is selected, and does not say where it is. It never changes a
/// locked joint's weights.
Outcome plant_for_practice(Workbench& bench, const action::Plant& plant);

} // namespace weightroom
