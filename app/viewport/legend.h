#pragma once

#include "app/viewport/colours.h"
#include "app/viewport/picture.h"

namespace weightroom {

/// Draws a legend into the bottom left of a finished picture, unless it would cover half of it.
/// Throws InputError when Inter is not installed.
void stamp_legend(Picture& picture, const Legend& legend, float scale);

} // namespace weightroom
