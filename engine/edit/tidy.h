#pragma once

// Edits that look at one vertex at a time.

#include "engine/edit/locks.h"

namespace weightroom {

struct Surface;
struct Symmetry;

/// Keeps each vertex's `count` strongest influences; `count` is at least 1. Sums may fall below 1.
void limit_influences(Weights& weights, int count);
Influences limited(Influences row, int count);

/// The same, without breaking symmetry: on the centre line, twin joints that tie for the last place both go.
/// Locked joints always stay, and count toward the limit.
void limit_influences(Weights& weights, int count, const Surface& surface, const Symmetry& symmetry,
                      const JointLocks& locks = {});

/// Scales each vertex's weights to a sum of 1. An unweighted vertex has nothing to scale, and stays
/// unweighted.
void normalize_weights(Weights& weights);

/// Removes each influence that is weaker than `threshold`, except a vertex's strongest and locked ones. Sums
/// may fall below 1.
void clean_weights(Weights& weights, float threshold, const JointLocks& locks = {});

} // namespace weightroom
