#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The weights of the vertex under the marker.
void draw_vertex_weights(Desk& desk);
float vertex_weights_height(const Desk& desk);

} // namespace weightroom
