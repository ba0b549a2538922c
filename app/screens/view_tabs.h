#pragma once

#include "app/screens/compare_view.h"
#include "app/screens/desk.h"

namespace weightroom {

/// A tab for each view and one for Compare, in `rect`. Where they do not fit, the views are a menu.
void draw_view_tabs(Desk& desk, CompareView& comparison, Rect rect);

} // namespace weightroom
