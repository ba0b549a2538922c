#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/edit/selection.h"
#include "engine/surface.h"

namespace weightroom {

enum class PaintMode : std::uint8_t { add, subtract, replace, smooth };
inline constexpr std::array all_paint_modes{PaintMode::add, PaintMode::subtract, PaintMode::replace,
                                            PaintMode::smooth};

std::string_view name_of(PaintMode mode);

/// What is done to the weights under a brush, or under a flood.
struct Paint {
    JointId joint = 0; ///< Not used by `smooth`, which evens out all joints.
    PaintMode mode = PaintMode::add;
    float weight =
        0.5F; ///< 0 to 1: how much is added or taken, the value to replace with, or how hard to smooth.
};

/// The skin that a stroke covers. Each dab is a place on the skin in the bind pose, and covers what is joined
/// to it within `radius`: fully out to half of that, then fading. Dabs do not build up, so a stroke is the
/// same at any speed.
Selection stroke_coverage(const Surface& surface, std::span<const Vec3> dabs, float radius);

/// Sets the joint's weight, and has the other joints make up the difference to 1 in their present ratios.
/// Where there is no other, the joint takes it all. Returns the points that were meant to lose weight and
/// could not.
std::vector<PointId> paint_weights(Weights& weights, const Surface& surface, const Paint& paint,
                                   const Selection& where);

} // namespace weightroom
