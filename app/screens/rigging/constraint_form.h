#pragma once

#include "app/screens/rigging/rig_form.h"

namespace weightroom {

/// The settings of the constraint at that place in the rigging's list, from the cursor down.
void draw_constraint(Desk& desk, std::size_t index, Fields& fields, NoteDialog& reason);

} // namespace weightroom
