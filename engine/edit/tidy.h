#pragma once

// Edits that look at one vertex at a time.

#include "engine/weights.h"

namespace weightroom {

/// Keeps each vertex's `count` strongest influences; `count` is at least 1. Sums may fall below 1.
void limit_influences(Weights& weights, int count);

/// Scales each vertex's weights to a sum of 1. An unweighted vertex has nothing to scale, and stays
/// unweighted.
void normalize_weights(Weights& weights);

/// Removes each influence that is weaker than `threshold`, except a vertex's strongest. Sums may fall
/// below 1.
void clean_weights(Weights& weights, float threshold);

} // namespace weightroom
