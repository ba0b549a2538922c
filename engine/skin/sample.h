#pragma once

#include "engine/skin/reference.h"

namespace weightroom {

struct SampleShape {
    std::size_t vertices = 0;
    std::size_t fewest_influences = 0; ///< 0 leaves some vertices unweighted.
    std::size_t most_influences = 4;   ///< At most `joints`.
    std::size_t joints = 16;
    bool stretched = false; ///< Whether the matrices also scale and shear.
};

/// Scattered vertices about 2 units across, with weights that do not sum to 1, and one pose: what a back end
/// is tried on before it is trusted.
struct SkinSample {
    Mesh mesh;
    Weights weights;
    std::vector<Affine> matrices;
};

/// The same shape always gives the same sample.
SkinSample make_sample(const SampleShape& shape);

/// Whether two results on a sample differ by no more than rounding does.
bool agrees(SkinError error);

} // namespace weightroom
