#pragma once

// The flat form of a skin, which the SIMD and CUDA kernels both read. Vertices keep their order and go in
// blocks, one to a lane. A palette is what the kernels read of a pose: a few quads for each joint, which a
// vertex blends by its weights.

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/math.h"

namespace weightroom {

/// The floats in the widest vector that the kernels use, and the threads in half a warp.
inline constexpr std::uint32_t block_vertices = 16;

/// One number for each vertex of a block.
struct alignas(64) Lanes {
    float of[block_vertices] = {};

    /// For a row that holds the bits of palette entries.
    WR_HOST_DEVICE std::uint32_t entry(std::size_t lane) const {
        std::uint32_t bits = 0;
        memcpy(&bits, of + lane, sizeof bits);
        return bits;
    }
};

struct LaneVectors {
    Lanes x;
    Lanes y;
    Lanes z;

    WR_HOST_DEVICE Vec3 at(std::size_t lane) const { return {x.of[lane], y.of[lane], z.of[lane]}; }
};

struct RestBlock {
    LaneVectors positions;
    LaneVectors normals;
};

/// Where a block's weights are. Either way they come in order of joint and sum to 1, so that the copies of a
/// vertex along a seam are rounded alike, whatever blocks they are in.
struct BlockWeights {
    enum class Form : std::uint32_t { // NOLINT(performance-enum-size): the struct has no padding to upload.
        /// Neighbours mostly have the same few joints. There is a row of weights for each joint of the block.
        shared,
        /// The vertices have too little in common. Each term is a row of weights, then a row of their
        /// entries.
        listed,
    };

    std::uint32_t first_row = 0;
    std::uint32_t terms = 0;
    Form form = Form::shared;

    std::uint32_t rows() const { return form == Form::shared ? terms : 2 * terms; }
};

/// A morph target over a run of blocks.
struct BlockMorph {
    std::uint32_t first_block = 0;
    std::uint32_t blocks = 0;
    std::uint32_t first_offset = 0;
    float amount = 0;
};

/// Four floats that load as one vector.
struct alignas(16) Quad {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;
};

/// What a palette's entries are. Entry 0 never moves, and is what an unweighted vertex follows. The joints
/// come after it.
enum class Blending : std::uint8_t {
    /// The three rows of the matrix.
    linear,
    /// The rotation q, and then t·q for the translation t, which is twice the dual part.
    rigid_dual,
    /// q, then c·q for each of the four columns c of the matrix. The last of those is twice the dual part,
    /// and the other three are q times the joint's stretch. Blend them all, multiply by the inverse of the
    /// blended q, and the columns of the vertex's own matrix come out. So scale and shear act about the
    /// vertex itself and the rigid motion follows, and the result does not depend on where the model's
    /// origin is.
    stretched_dual,
};

constexpr std::size_t quads_for(Blending blending) {
    return blending == Blending::linear ? 3 : blending == Blending::rigid_dual ? 2 : 5;
}

template <Blending Kind>
// NOLINTNEXTLINE(modernize-avoid-c-style-cast): clang writes one itself, in place of the argument.
inline constexpr std::size_t entry_quads = quads_for(Kind);

/// A rotation whose dot product with that of the strongest influence is below this is negated, so that the
/// blend takes the short way round. Just under 0, so that rounding does not decide the way of an exact half
/// turn.
inline constexpr float far_hemisphere = -1e-5F;

/// A posed normal whose squared length is under this has no direction left, and the rest normal is used. It
/// is near the smallest float, as a model's scale enters to the fourth power.
inline constexpr float vanished_normal = 1e-30F;

/// A skin and one pose of it, in the memory of whatever runs the kernel.
struct SkinView {
    const RestBlock* rest = nullptr;
    const Lanes* gains = nullptr; ///< For each block, to multiply posed positions by. Null for all 1.
    const BlockWeights* blocks = nullptr;
    const Lanes* rows = nullptr;
    const std::uint32_t* entries = nullptr; ///< In the palette, for each row of a shared block.
    const LaneVectors* offsets = nullptr;
    const BlockMorph* morphs = nullptr; ///< Those in effect.
    std::uint32_t morph_count = 0;
    const Quad* palette = nullptr;
};

} // namespace weightroom
