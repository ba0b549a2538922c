#include "engine/skin/smoothing.h"

#include <span>
#include <utility>

#include "engine/skin/smoothing_rule.h"

namespace weightroom {
namespace {

void smooth_row(const SmoothingPatch& patch, std::size_t point, Influences& row) {
    const auto ring =
        std::span(patch.rings)
            .subspan(patch.ring_starts[point], patch.ring_starts[point + 1] - patch.ring_starts[point]);
    row = patch.rows[point];
    if (ring.empty()) {
        return;
    }
    const float step = smoothing_step * patch.strengths[point];
    for (Influence& influence : row) {
        influence.weight *= 1 - step;
    }
    for (const std::uint32_t neighbour : ring) {
        add_scaled(row, patch.rows[neighbour], step / static_cast<float>(ring.size()));
    }
    const float sum = weight_sum(row);
    drop_if(row, [&](Influence influence) { return influence.weight < faintest_smoothed_share * sum; });
    const float kept = weight_sum(row);
    for (Influence& influence : row) {
        influence.weight *= sum / kept;
    }
}

} // namespace

void smooth_on_host(SmoothingPatch& patch, int passes, RangeRunner run) {
    constexpr std::size_t job_points = 512;
    Weights next = patch.rows;
    for (int pass = 0; pass < passes; ++pass) {
        run(patch.strengths.size(), job_points, [&](std::size_t first, std::size_t last) {
            for (std::size_t point = first; point < last; ++point) {
                smooth_row(patch, point, next[point]);
            }
        });
        std::swap(patch.rows, next);
    }
}

} // namespace weightroom
