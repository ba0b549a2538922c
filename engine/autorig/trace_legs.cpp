#include <algorithm>

#include "engine/autorig/figure.h"

namespace weightroom::autorig {
namespace {

// Shares of the figure's height.
constexpr float highest_crotch_share = 0.62F;
constexpr float highest_hip_share = 0.75F;
constexpr float shortest_gap_share = 0.04F; ///< Legs are apart for at least this far.

/// Thighs that touch still have a groove between them, where the body is less than this share as deep.
constexpr float groove_share = 0.5F;

// Shares of the hip's height.
constexpr float lowest_ankle_share = 0.075F;
constexpr float usual_ankle_share = 0.09F;
constexpr float highest_ankle_share = 0.42F;

bool is_parted(const Figure& figure, const Lump& left, const Lump& right) {
    const float back = std::max(left.bounds.low.z, right.bounds.low.z);
    const float front = std::min(left.bounds.high.z, right.bounds.high.z);
    const float step = figure.solid.step();
    float joined = 0;
    for (const CubeId cube : figure.solid.layer(left.centre.y)) {
        const Vec3 place = figure.solid[cube];
        joined += figure.on_middle(place) && place.z >= back && place.z <= front ? step : 0;
    }
    return left.count > 0 && right.count > 0 &&
           (joined == 0 || joined < groove_share * (front - back + step));
}

std::size_t level_of(const Figure& figure, const LegSlices& slices, float y) {
    const float level = std::max(0.0F, (y - figure.floor) / figure.solid.step());
    return std::min(static_cast<std::size_t>(level), slices.size() - 1);
}

/// Where the foot has narrowed most of the way to the shin, as seen from the side.
float ankle_height(const Figure& figure, const LegSlices& slices, float hip_height) {
    constexpr float least_foot_ratio = 1.25F;
    constexpr float foot_left_share = 0.3F;
    const auto depth = [](const Lump& slice) { return slice.size().z; };
    const auto at_share = [&](float share) {
        return slices.begin() +
               static_cast<std::ptrdiff_t>(level_of(figure, slices, figure.floor + share * hip_height));
    };
    const auto sole = std::ranges::max_element(slices.begin(), at_share(usual_ankle_share) + 1, {}, depth);
    const auto shin = std::ranges::min_element(sole, at_share(highest_ankle_share) + 1, {}, depth);
    if (depth(*sole) < least_foot_ratio * depth(*shin)) {
        return usual_ankle_share * hip_height;
    }
    const float narrow = std::lerp(depth(*shin), depth(*sole), foot_left_share);
    const auto ankle = std::find_if(sole, shin, [&](const Lump& slice) { return depth(slice) <= narrow; });
    return std::max(ankle->centre.y - figure.floor, lowest_ankle_share * hip_height);
}

} // namespace

LegSlices leg_slices(const Figure& figure, float side) {
    const Solid& solid = figure.solid;
    // The foot is most of what is near the ground; the rest may be a tail or the point of a sword.
    std::vector<Vec3> low;
    for (const Vec3 place : solid.places()) {
        if (place.y < figure.floor + shortest_gap_share * figure.height && figure.out(place, side) > 0) {
            low.push_back(place);
        }
    }
    Vec3 near = low.empty() ? Vec3{figure.middle_x, 0, solid[0].z} : lump_of(low).centre;
    LegSlices slices(static_cast<std::size_t>(highest_hip_share * figure.height / solid.step()) + 1);
    for (std::size_t level = 0; level < slices.size(); ++level) {
        near.y = figure.floor + (static_cast<float>(level) + 0.5F) * solid.step();
        slices[level] = solid.slice(near, side);
        // Toes and heel are separate at the sole, and neither leads up the shin.
        near = near.y > figure.floor + shortest_gap_share * figure.height ? slices[level].centre : near;
    }
    return slices;
}

std::optional<float> crotch_height(const Figure& figure, const std::array<LegSlices, 2>& legs) {
    const float step = figure.solid.step();
    const std::size_t highest =
        level_of(figure, legs[0], figure.floor + highest_crotch_share * figure.height);
    std::optional<float> crotch;
    float gap = 0;
    for (std::size_t level = 0; level <= highest; ++level) {
        gap = is_parted(figure, legs[0][level], legs[1][level]) ? gap + step : 0;
        if (gap >= shortest_gap_share * figure.height) {
            crotch = legs[0][level].centre.y + step / 2;
        }
    }
    return crotch;
}

LimbLine trace_leg(const Figure& figure, const LegSlices& slices, std::optional<float> crotch, float hip_y) {
    /// Of the hip's height: the shin is measured this far above the ankle, clear of the instep.
    constexpr float instep_share = 0.03F;
    /// Of the way from the ankle to the hip. The thigh is a little the longer.
    constexpr float knee_share = 0.49F;
    const auto centre_at = [&](float y, float measured_at) {
        const Vec3 centre = slices[level_of(figure, slices, measured_at)].centre;
        return Vec3{centre.x, y, centre.z};
    };
    const float hip_height = hip_y - figure.floor;
    const float ankle_y = figure.floor + ankle_height(figure, slices, hip_height);
    const float knee_y = std::lerp(ankle_y, hip_y, knee_share);
    // The hip is over the top of the thigh. Higher up, a belt or a hand may be in the slice.
    const float thigh_y = crotch && *crotch > knee_y ? *crotch - 2 * figure.solid.step() : hip_y;
    const Vec3 hip = lerp(centre_at(hip_y, thigh_y), centre_at(hip_y, (thigh_y + hip_y) / 2), 0.5F);
    const Vec3 ankle = centre_at(ankle_y, ankle_y + instep_share * hip_height);
    return {hip, centre_at(knee_y, knee_y), ankle, centre_at(ankle_y, ankle_y)};
}

} // namespace weightroom::autorig
