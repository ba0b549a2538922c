#pragma once

// What lies over the before and after pictures. `share` is how much of the width shows the before.

#include "app/widgets/text.h"
#include "exercises/record.h"

namespace weightroom {

/// In the top corner on that side.
void draw_measure(Rect picture, Align side, std::string_view title, const std::optional<Measure>& measure);

/// Where the pictures meet: short of the edges, so that the knob can still be taken.
float wipe_x(Rect picture, float share);

void draw_wipe(Rect picture, float& share);

} // namespace weightroom
