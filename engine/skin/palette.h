#pragma once

#include <vector>

#include "engine/skin/layout.h"
#include "engine/skin/skinning.h"

namespace weightroom {

struct JointPalette {
    Blending blending = Blending::linear;
    std::vector<Quad> quads;
};

/// `joints + 1` entries. Throws std::invalid_argument if there are fewer than `joints` matrices.
JointPalette make_palette(std::span<const Affine> matrices, std::uint32_t joints, SkinMethod method);

} // namespace weightroom
