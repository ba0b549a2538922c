#pragma once

#include "engine/edit/balance.h"
#include "engine/edit/coverage.h"

namespace weightroom {

enum class PaintMode : std::uint8_t { add, subtract, replace, scale, smooth, sharpen };
inline constexpr std::array all_paint_modes{PaintMode::add,   PaintMode::subtract, PaintMode::replace,
                                            PaintMode::scale, PaintMode::smooth,   PaintMode::sharpen};

std::string_view name_of(PaintMode mode);

/// Smooth and Sharpen work on all the unlocked joints at once.
inline bool paints_one_joint(PaintMode mode) {
    return mode != PaintMode::smooth && mode != PaintMode::sharpen;
}

/// The most that `Paint::weight` may be.
inline float most_weight(PaintMode mode) {
    return mode == PaintMode::scale ? 2.0F : 1.0F;
}

/// What is done to the weights under a brush, or under a flood.
struct Paint {
    JointId joint = 0;
    PaintMode mode = PaintMode::add;
    /// How much is added or taken, the value to replace with, the factor to scale by, or how hard to smooth
    /// or sharpen.
    float weight = 0.5F;
    float strength = 1; ///< 0 to 1: how far toward that result the skin goes where it is fully covered.
};

/// The other half of a mirrored stroke.
struct MirroredPaint {
    JointId joint = 0;
    Selection where;
};

/// Sets the joint's weight precisely: see `set_joint_weights`. Where both halves of a mirrored stroke cover a
/// point they act together, so that neither side wins.
Hindrances paint_weights(Weights& weights, const Surface& surface, const Paint& paint, const Selection& where,
                         const EditRules& rules = {}, const std::optional<MirroredPaint>& mirrored = {});

} // namespace weightroom
