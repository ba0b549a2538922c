#pragma once

// Sculpting a blend shape on the posed skin. What is stored is the change before skinning that gives what was
// sculpted after it.

#include "engine/shapes/blend_shape.h"

namespace weightroom {

enum class SculptMode : std::uint8_t { inflate, deflate, grab, smooth, erase };
inline constexpr std::array all_sculpt_modes{SculptMode::inflate, SculptMode::deflate, SculptMode::grab,
                                             SculptMode::smooth, SculptMode::erase};
std::string_view name_of(SculptMode mode);

struct SculptStroke {
    SculptMode mode = SculptMode::inflate;
    std::vector<Vec3> dabs; ///< Places on the skin, in the bind pose. A grab uses the first.
    float radius = 0;       ///< Along the surface.
    float strength = 0.5F;  ///< 0 to 1.
    Vec3 pull;              ///< For a grab: how far the posed skin is dragged.
};

/// `shapes[index]` after the stroke, in the pose of these matrices, with these amounts of all the shapes on.
/// The index's own amount is above 0. Seams stay closed. Quick enough for each frame of a drag.
BlendShape sculpted(const Body& body, const Weights& weights, std::span<const Affine> matrices,
                    const BlendShapes& shapes, std::span<const float> amounts, std::size_t index,
                    const SculptStroke& stroke);

/// Its mirror image, driven by the twin joint. The name is left as it is.
BlendShape mirrored_shape(const Body& body, const BlendShape& shape);

} // namespace weightroom
