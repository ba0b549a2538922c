#pragma once

// The steps of `find_markers`. A side is 1 for the left and -1 for the right.

#include "engine/autorig/solid.h"

namespace weightroom::autorig {

inline constexpr std::array both_sides{1.0F, -1.0F};

struct Figure {
    Solid solid;
    float middle_x = 0;
    float floor = 0;
    float height = 0;
    Bounds bounds; ///< Of its skin, without parts that lie right away from it.

    /// How far a place is from the middle, toward that side.
    float out(Vec3 place, float side) const { return (place.x - middle_x) * side; }
    /// From 0 for a cartoon whose head is nearly half of it, to 1 for a head of life's size.
    float lifelikeness(float shoulder_y) const {
        return smoothstep(0.55F, 0.78F, (shoulder_y - floor) / height);
    }
    bool on_middle(Vec3 place) const { return std::abs(place.x - middle_x) < solid.step() / 2; }
    Vec3 mirrored(Vec3 place) const { return {2 * middle_x - place.x, place.y, place.z}; }
};

Figure figure_of(const Surface& surface);

/// A limb's three joints from the trunk outward, and then its far end.
using LimbLine = std::array<Vec3, 4>;

/// One side's slices from the sole up, one for each layer, to well above any crotch.
using LegSlices = std::vector<Lump>;

LegSlices leg_slices(const Figure& figure, float side);
/// Nothing when the legs are never apart: under a robe, say.
std::optional<float> crotch_height(const Figure& figure, const std::array<LegSlices, 2>& legs);
LimbLine trace_leg(const Figure& figure, const LegSlices& slices, std::optional<float> crotch, float hip_y);

/// The far end of whatever is most like an arm on each side. `belly` is a slice of the trunk above the legs.
std::array<std::optional<CubeId>, 2> arm_tips(const Figure& figure, const Lump& belly);
/// Nothing when it is too short or too stout for an arm, or lies against the body.
std::optional<LimbLine> trace_arm(const Figure& figure, const Lump& belly, CubeId tip, float side);

struct HeadMarks {
    Vec3 neck;
    Vec3 chin;
    float narrowing = 1; ///< The head's girth over the neck's.
};

/// `shoulders` is the place between them. Nothing when too little rises above it.
std::optional<HeadMarks> trace_head(const Figure& figure, Vec3 shoulders);

} // namespace weightroom::autorig
