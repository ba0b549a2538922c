#pragma once

// Which skin a stroke of the brush covers, and how much.

#include <array>
#include <span>
#include <string_view>

#include "engine/edit/selection.h"
#include "engine/surface.h"

namespace weightroom {

struct Symmetry;

/// How a dab fades from its centre to its rim.
enum class Falloff : std::uint8_t {
    plateau, ///< Full out to half of the radius, then an S curve.
    smooth,
    linear,
    sharp,
    constant,
};
inline constexpr std::array all_falloffs{Falloff::plateau, Falloff::smooth, Falloff::linear, Falloff::sharp,
                                         Falloff::constant};

std::string_view name_of(Falloff falloff);

/// From 1 at `share` 0, the centre, to 0 from `share` 1, the rim.
float fade(Falloff falloff, float share);

struct BrushShape {
    Falloff falloff = Falloff::plateau;
    bool through = false; ///< Covers all within the radius, and not only what is joined to the dab.
    bool operator==(const BrushShape&) const = default;
};

/// Each dab is a place on the skin in the bind pose. It covers a ball of skin, but what lies across a gap, as
/// the next finger does, counts by its distance along the surface. Dabs do not build up, so a stroke is the
/// same at any speed.
Selection stroke_coverage(const Surface& surface, std::span<const Vec3> dabs, float radius,
                          BrushShape shape = {});

/// The mirror image of `coverage`, which is that of these dabs.
Selection mirrored_coverage(const Surface& surface, const Symmetry& symmetry, const Selection& coverage,
                            std::span<const Vec3> dabs, float radius, BrushShape shape);

} // namespace weightroom
