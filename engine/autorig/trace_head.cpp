#include <algorithm>

#include "engine/autorig/figure.h"

namespace weightroom::autorig {
namespace {

/// A share of the figure's height: even a small head rises this far above the shoulders' joints.
constexpr float least_head_share = 0.08F;
/// A share of that rise. Any narrowing higher up is a hat's or a crest's.
constexpr float highest_neck_share = 0.55F;
/// The neck begins where the shoulders have shrunk to so many times its narrowest girth.
constexpr float neck_base_ratio = 1.3F;

/// Of the way from the throat to the front of the face. The chin juts at least so far.
constexpr float jaw_share = 0.35F;

struct HeadSlice {
    Vec3 centre;
    float girth = 0;
    float front = 0; ///< Of its middle line.
};

/// From the shoulders to the crown.
std::vector<HeadSlice> head_slices(const Figure& figure, Vec3 near) {
    std::vector<HeadSlice> slices;
    for (;; near.y += figure.solid.step()) {
        const Lump lump = figure.solid.slice(near);
        float front = -INFINITY;
        for (const CubeId cube : figure.solid.layer(near.y)) {
            front = figure.on_middle(figure.solid[cube]) ? std::max(front, figure.solid[cube].z) : front;
        }
        if (std::isinf(front)) {
            return slices;
        }
        near.z = lump.centre.z;
        slices.push_back({{figure.middle_x, lump.centre.y, lump.centre.z},
                          std::sqrt(static_cast<float>(lump.count)),
                          front});
    }
}

} // namespace

std::optional<HeadMarks> trace_head(const Figure& figure, Vec3 shoulders) {
    const float step = figure.solid.step();
    const std::vector<HeadSlice> slices = head_slices(figure, shoulders);
    const auto layers = static_cast<float>(slices.size());
    if (layers * step < least_head_share * figure.height) {
        return std::nullopt;
    }
    const auto highest = slices.begin() + static_cast<std::ptrdiff_t>(highest_neck_share * layers);
    const auto narrowest = std::ranges::min_element(slices.begin(), highest, {}, &HeadSlice::girth);
    auto base = narrowest;
    while (base != slices.begin() && (base - 1)->girth < neck_base_ratio * narrowest->girth) {
        --base;
    }
    // The chin is the corner of the profile that juts farthest forward and down, above the throat.
    const auto throat = std::ranges::min_element(base, narrowest + 1, {}, &HeadSlice::front);
    const float jaw_front =
        std::lerp(throat->front, std::ranges::max_element(throat, slices.end(), {}, &HeadSlice::front)->front,
                  jaw_share);
    const auto jaw =
        std::find_if(throat, slices.end(), [&](const HeadSlice& slice) { return slice.front >= jaw_front; });
    const auto chin = std::ranges::max_element(
        jaw, slices.end(), {}, [](const HeadSlice& slice) { return slice.front - slice.centre.y; });
    const float widest = std::ranges::max_element(narrowest, slices.end(), {}, &HeadSlice::girth)->girth;
    // A collar or a hood would draw the neck back, so the shoulders have a say in its depth.
    return HeadMarks{{figure.middle_x, base->centre.y - step / 2, (base->centre.z + shoulders.z) / 2},
                     {figure.middle_x, chin->centre.y, chin->front + step / 2},
                     widest / narrowest->girth};
}

} // namespace weightroom::autorig
