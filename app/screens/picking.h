#pragma once

// What a click or a box in the viewport selects. Shift adds to the selection, and Ctrl takes from it.

#include "app/screens/desk.h"
#include "app/screens/picture_frame.h"

namespace weightroom {

SelectMode select_mode_held();

/// A click on a handle, on the skin, or on neither. Picking a bone makes it the joint at hand too.
void select_at(Desk& desk, SelectMode mode, const std::optional<Hit>& hit, std::optional<JointId> handle);

/// Takes hidden vertices too, so that one box selects a whole limb.
void select_in(Desk& desk, SelectMode mode, const Figure& figure, const PictureFrame& frame, Rect box);

} // namespace weightroom
