#pragma once

#include "engine/edit/selection.h"
#include "engine/skin/backend.h"
#include "engine/surface.h"

namespace weightroom {

/// Moves each selected point's weights toward those of its neighbours, `iterations` times. This spreads
/// influences, so limit afterwards. An unweighted point is left alone, and takes no part.
void smooth_weights(Weights& weights, const Surface& surface, int iterations, const Selection& where = {},
                    Backend& backend = cpu_backend());

} // namespace weightroom
