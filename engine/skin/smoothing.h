#pragma once

#include "engine/parallel.h"
#include "engine/weights.h"

namespace weightroom {

/// The points that a smoothing moves, and after them those around that it only reads. None is unweighted.
struct SmoothingPatch {
    Weights rows;
    std::vector<float> strengths;              ///< For each point that moves.
    std::vector<std::uint32_t> ring_starts{0}; ///< For each of those, and then the end of the last.
    std::vector<std::uint32_t> rings;          ///< Their neighbours, as numbers of rows.
};

void smooth_on_host(SmoothingPatch& patch, int passes, RangeRunner run);

} // namespace weightroom
