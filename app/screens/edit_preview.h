#pragma once

#include "app/screens/desk.h"
#include "exercises/editing.h"

namespace weightroom {

/// Shows the weights that the edit would make, until `Desk::release_weights`.
template <BenchAction Kind>
void hold_edit(Desk& desk, const Kind& edit) {
    Workbench ahead = desk.bench();
    perform(ahead, edit);
    desk.hold_weights(ahead.shared_weights());
}

} // namespace weightroom
