#pragma once

// The flat form of a skin that the SIMD and CUDA kernels read. A palette is what they read of a pose: a few
// quads for each joint, which a vertex blends by its weights.

#include <span>
#include <vector>

#include "engine/skin/backend.h"

namespace weightroom {

/// Four floats that load as one vector.
struct alignas(16) Quad {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;
};

struct alignas(8) PackedInfluence {
    std::uint32_t entry = 0; ///< In the palette.
    float weight = 0;
};

/// Every vertex has at least one influence, its strongest comes first, and their weights sum to 1. An
/// unweighted vertex follows one more palette entry after the joints', which never moves.
struct PackedSkin {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<float> gains;          ///< Multiplies the posed position: the row's sum if raw, or else 1.
    std::vector<std::uint32_t> starts; ///< Each vertex's first influence, and then the end of the last.
    std::vector<PackedInfluence> influences;
    std::uint32_t joints = 0; ///< One more than the highest joint that has any weight.

    std::size_t size() const { return positions.size(); }
};

/// Throws std::invalid_argument unless there is a normal and a row of weights for each position.
PackedSkin pack_skin(const Mesh& mesh, const Weights& weights, WeightUse use);

/// A linear entry is the three rows of the joint's matrix.
inline constexpr std::size_t linear_quads = 3;

/// A dual-quaternion entry is the joint's rotation q, then c·q for each of the four columns c of its matrix.
/// The last of those is twice the dual part; the other three are q times the joint's stretch. Blend them all,
/// multiply by the inverse of the blended q, and the columns of the vertex's own matrix come out. So scale
/// and shear act about the vertex itself and the rigid motion follows, and the result does not depend on
/// where the model's origin is.
inline constexpr std::size_t dual_quads = 5;

/// A rotation whose dot product with that of the strongest influence is below this is negated, so that the
/// blend takes the short way round. Just under 0, so that rounding does not decide the way of an exact half
/// turn.
inline constexpr float far_hemisphere = -1e-5F;

/// A posed normal whose squared length is under this has no direction left, and the rest normal is used. It
/// is near the smallest float, as a model's scale enters to the fourth power.
inline constexpr float vanished_normal = 1e-30F;

/// `joints + 1` entries. Throws std::invalid_argument if there are fewer than `joints` matrices.
void fill_palette(std::span<const Affine> matrices, std::uint32_t joints, SkinMethod method,
                  std::vector<Quad>& palette);

} // namespace weightroom
