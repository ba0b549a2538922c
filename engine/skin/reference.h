#pragma once

#include "engine/skin/backend.h"

namespace weightroom {

/// Skinning as the papers write it, one vertex at a time and with no packing. The back ends are checked
/// against this.
PosedMesh skin_reference(const Mesh& mesh, const Weights& weights, std::span<const Affine> matrices,
                         SkinMethod method, WeightUse use);

/// The largest distances between two results. Infinite if their sizes differ or either holds a NaN.
struct SkinError {
    float position = 0; ///< In the model's units.
    float normal = 0;
};

SkinError largest_error(const PosedMesh& a, const PosedMesh& b);

} // namespace weightroom
