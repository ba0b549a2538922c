#include "engine/edit/smooth.h"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace weightroom {
namespace {

/// How far each pass goes toward the neighbours' mean. Going all the way would make a fine pattern flicker,
/// not fade.
constexpr float step = 0.5F;

/// Smoothing spreads every joint one ring a pass. A share of the row below this is dropped, to keep rows
/// short.
constexpr float faintest_share = 2e-4F;

Influences smoothed(const Weights& by_point, const Surface& surface, PointId point, float strength) {
    const auto ring = surface.neighbours[point];
    const auto weighted =
        std::count_if(ring.begin(), ring.end(), [&](PointId p) { return !by_point[p].empty(); });
    if (weighted == 0) {
        return by_point[point];
    }
    Influences row;
    add_scaled(row, by_point[point], 1 - step * strength);
    for (const PointId neighbour : ring) {
        add_scaled(row, by_point[neighbour], step * strength / static_cast<float>(weighted));
    }
    const float sum = weight_sum(row);
    std::erase_if(row, [&](Influence influence) { return influence.weight < faintest_share * sum; });
    const float kept = weight_sum(row);
    for (Influence& influence : row) {
        influence.weight *= sum / kept;
    }
    return row;
}

} // namespace

void smooth_weights(Weights& weights, const Surface& surface, int iterations, const Selection& where) {
    Weights by_point = welded_weights(surface, weights);
    std::vector<PointId> active;
    for (PointId point = 0; point < surface.size() && iterations > 0; ++point) {
        if (where.strength(point) > 0 && !by_point[point].empty()) {
            active.push_back(point);
        }
    }
    Weights next(active.size());
    for (int pass = 0; pass < iterations; ++pass) {
        tbb::parallel_for(std::size_t{0}, active.size(), [&](std::size_t i) {
            next[i] = smoothed(by_point, surface, active[i], where.strength(active[i]));
        });
        for (std::size_t i = 0; i < active.size(); ++i) {
            by_point[active[i]].swap(next[i]);
        }
    }
    for (const PointId point : active) {
        set_point_weights(surface, weights, point, by_point[point]);
    }
}

} // namespace weightroom
