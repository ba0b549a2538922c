#include "engine/region.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace weightroom {

Region region_of(const Surface& surface, std::span<const PointId> points) {
    Region region(surface.size());
    for (const PointId point : points) {
        region[point] = true;
    }
    return region;
}

std::vector<PointId> points_of(const Region& region) {
    std::vector<PointId> points;
    for (PointId point = 0; point < region.size(); ++point) {
        if (region[point]) {
            points.push_back(point);
        }
    }
    return points;
}

Region grown(const Surface& surface, const Region& region, float reach) {
    const std::vector<float> distances = distances_from(surface, region, reach);
    Region wider(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto ring = surface.neighbours[point];
        wider[point] =
            region[point] || distances[point] < reach ||
            std::any_of(ring.begin(), ring.end(), [&](PointId neighbour) { return region[neighbour]; });
    }
    return wider;
}

std::vector<std::vector<PointId>> patches_of(const Surface& surface, const Region& region) {
    std::vector<std::vector<PointId>> patches;
    Region left = region;
    for (PointId seed = 0; seed < surface.size(); ++seed) {
        if (!left[seed]) {
            continue;
        }
        left[seed] = false;
        std::vector<PointId> patch{seed};
        for (std::size_t next = 0; next < patch.size(); ++next) {
            for (const PointId neighbour : surface.neighbours[patch[next]]) {
                if (left[neighbour]) {
                    left[neighbour] = false;
                    patch.push_back(neighbour);
                }
            }
        }
        std::sort(patch.begin(), patch.end());
        patches.push_back(std::move(patch));
    }
    return patches;
}

float area_of(const Surface& surface, std::span<const PointId> points) {
    float area = 0;
    for (const PointId point : points) {
        area += surface.areas[point];
    }
    return area;
}

std::vector<float> distances_from(const Surface& surface, const Region& region, float limit) {
    using Entry = std::pair<float, PointId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    std::vector<float> distances(surface.size(), limit);
    for (PointId point = 0; point < surface.size(); ++point) {
        if (region[point]) {
            distances[point] = 0;
            frontier.emplace(0, point);
        }
    }
    while (!frontier.empty()) {
        const auto [so_far, point] = frontier.top();
        frontier.pop();
        if (so_far > distances[point]) {
            continue;
        }
        for (const PointId next : surface.neighbours[point]) {
            const float through = so_far + distance(surface.points[point], surface.points[next]);
            if (through < distances[next]) {
                distances[next] = through;
                frontier.emplace(through, next);
            }
        }
    }
    return distances;
}

} // namespace weightroom
