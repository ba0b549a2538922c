#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// Brings `desk.inspection` up to date with the marker and the weights. Returns whether there is a table to
/// show.
bool inspect_marker(Desk& desk);

/// The weights of the inspected vertex, as a table that can be edited.
void draw_vertex_weights(Desk& desk, Rect rect);
float vertex_weights_height(const Desk& desk);

/// The numbered dot that keys a row of the table to its arrow.
void draw_row_key(ImVec2 centre, std::size_t row);
ImU32 row_colour(std::size_t row);

} // namespace weightroom
