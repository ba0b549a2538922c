#pragma once

// The layout that a lesson and the Sandbox share.

#include "app/screens/desk.h"
#include "app/screens/preferences.h"

namespace weightroom {

struct Columns {
    Rect left;
    Rect centre;
    Rect right;
};

/// Draws the lines between the three, which can be dragged.
Columns split_columns(Rect rect, Preferences& preferences);

/// The tools and `more_tools`, then whatever `below` lays out, and at the bottom the weights of the vertex
/// under the marker.
void draw_tools_column(Desk& desk, Rect rect, const std::function<void()>& below,
                       const std::function<void()>& more_tools);

/// The reply to the last Action, laid out at the cursor.
void draw_reply(Desk& desk);
/// What that takes in a panel with this much room for it.
float reply_height(const Desk& desk, float width);

} // namespace weightroom
