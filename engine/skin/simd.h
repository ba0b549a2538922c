#pragma once

#include <string_view>

#include "engine/skin/packed.h"

namespace weightroom {

/// Vertices are skinned in blocks of this many: the floats in the widest vector that the kernels use.
inline constexpr std::size_t simd_block = 16;

/// Skins vertices `first` to `last - 1` into `out`, which is already the size of the mesh. A vertex's result
/// does not depend on the range that it is skinned in.
void skin_simd(const PackedSkin& skin, std::span<const Quad> palette, SkinMethod method, std::size_t first,
               std::size_t last, PosedMesh& out);

/// The instruction set that `skin_simd` uses on this processor: "AVX2".
std::string_view simd_name();

} // namespace weightroom
