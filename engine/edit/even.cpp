#include "engine/edit/even.h"

#include <algorithm>
#include <limits>

#include "engine/bind/diffusion.h"

namespace weightroom {
namespace {

/// A blend has a trace of every joint around it. A weight under this is dropped.
constexpr float faintest_trace = 5e-4F;

/// Hammers one connected patch, as heat that is held at the weighted points around it. False if there are
/// none.
bool hammer_patch(Weights& weights, const Surface& surface, const Region& region,
                  std::span<const PointId> patch) {
    const auto place_in_patch = [&](PointId point) {
        return static_cast<PointId>(std::lower_bound(patch.begin(), patch.end(), point) - patch.begin());
    };
    std::vector<Link> links;
    Anchors anchors{Weights(patch.size()), std::vector<double>(patch.size())};
    for (PointId at = 0; at < patch.size(); ++at) {
        for (const PointId next : surface.neighbours[patch[at]]) {
            // Nearer neighbours count for more, as in Maya. Lengths are in millionths of the model at least.
            const float pull =
                1 /
                std::max(distance(surface.points[patch[at]], surface.points[next]) / surface.extent, 1e-6F);
            if (region[next] && next > patch[at]) {
                links.push_back({at, place_in_patch(next), pull});
            } else if (Influences row = point_weights(surface, weights, next);
                       !region[next] && !row.empty()) {
                normalize(row);
                add_scaled(anchors.targets[at], row, pull);
                anchors.strength[at] += pull;
            }
        }
        normalize(anchors.targets[at]);
    }
    if (std::all_of(anchors.targets.begin(), anchors.targets.end(),
                    [](const Influences& row) { return row.empty(); })) {
        return false;
    }
    Task task;
    const Weights blended = diffuse(links, anchors, faintest_trace, TaskPart{task});
    for (PointId at = 0; at < patch.size(); ++at) {
        set_point_weights(surface, weights, patch[at], blended[at]);
    }
    return true;
}

} // namespace

Influences mean_weights(const Surface& surface, const Weights& weights, const Region& region) {
    Influences mean;
    for (const PointId point : points_of(region)) {
        Influences row = point_weights(surface, weights, point);
        normalize(row);
        // A point with no area still counts, when no other has any.
        add_scaled(mean, row, std::max(surface.areas[point] / (surface.extent * surface.extent), 1e-12F));
    }
    normalize(mean);
    return mean;
}

std::vector<PointId> hammer_weights(Weights& weights, const Surface& surface, const Region& region) {
    std::vector<PointId> left;
    for (const std::vector<PointId>& patch : patches_of(surface, region)) {
        if (!hammer_patch(weights, surface, region, patch)) {
            left.insert(left.end(), patch.begin(), patch.end());
        }
    }
    return left;
}

void chisel_weights(Weights& weights, const Surface& surface, const Region& region,
                    const ChiselSettings& settings) {
    constexpr float no_border = std::numeric_limits<float>::infinity(); // The depth of a whole part.
    const Influences mean = mean_weights(surface, weights, region);
    Region outside = region;
    outside.flip();
    const std::vector<float> depths = distances_from(surface, outside, no_border);
    for (const std::vector<PointId>& patch : patches_of(surface, region)) {
        float deepest = 0;
        for (const PointId point : patch) {
            deepest = std::max(deepest, depths[point]);
        }
        const float fade_depth = deepest == no_border ? 0 : (1 - settings.edge) * deepest;
        for (const PointId point : patch) {
            const float share =
                settings.amount * (fade_depth > 0 ? smoothstep(0, fade_depth, depths[point]) : 1);
            const Influences row = point_weights(surface, weights, point);
            Influences blend;
            add_scaled(blend, row, 1 - share);
            add_scaled(blend, mean, row.empty() && share > 0 ? 1 : share);
            set_point_weights(surface, weights, point, blend);
        }
    }
}

} // namespace weightroom
