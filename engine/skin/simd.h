#pragma once

#include <string_view>

#include "engine/skin/layout.h"

namespace weightroom {

/// Whole blocks of a skin, and where their vertices go.
struct BlockRun {
    std::size_t first = 0;
    std::size_t count = 0;
    Vec3* positions = nullptr;
    Vec3* normals = nullptr;
};

/// A vertex's result does not depend on the run that it is skinned in, nor on the other vertices of its
/// block.
void skin_simd(const SkinView& skin, Blending blending, const BlockRun& run);

/// The instruction set that `skin_simd` uses on this processor: "AVX2".
std::string_view simd_name();

} // namespace weightroom
