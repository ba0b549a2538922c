#pragma once

// Edits that even out a region of skin.

#include "engine/region.h"

namespace weightroom {

/// The region's weights, each weighted point counting by its area. Empty when it has none.
Influences mean_weights(const Surface& surface, const Weights& weights, const Region& region);

/// Replaces the region's weights with the smoothest blend of those of the unselected skin around it. Returns
/// the points that have no weighted skin around them, which stay as they are.
std::vector<PointId> hammer_weights(Weights& weights, const Surface& surface, const Region& region);

struct ChiselSettings {
    float amount = 1;  ///< 0 to 1: how far the heart of the region goes toward the mean.
    float edge = 0.5F; ///< From 0, gentle, which fades in all the way from the border, to 1, sharp.
};

/// Moves the region's weights toward their mean, so that it moves more as one piece.
void chisel_weights(Weights& weights, const Surface& surface, const Region& region,
                    const ChiselSettings& settings);

} // namespace weightroom
