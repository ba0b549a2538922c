#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The lesson's tools, with undo and redo, laid out from the cursor down.
void draw_tools(Desk& desk);

/// The weights of the vertex under the marker.
void draw_vertex_weights(Desk& desk);
float vertex_weights_height(const Desk& desk);

} // namespace weightroom
