#pragma once

#include "app/screens/desk.h"
#include "app/screens/picture_frame.h"

namespace weightroom {

/// For each row of the vertex's table, an arrow to where that bone alone would put the vertex. A bone that
/// would leave it where it is has dashes to it instead.
void draw_pulls(const Desk& desk, const Figure& figure, const PictureFrame& frame);

} // namespace weightroom
