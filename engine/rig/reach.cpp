#include "engine/rig/reach.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace weightroom {

std::vector<float> distances_from_territory(const Surface& surface, const Skeleton& skeleton,
                                            const Territory& territory, JointId joint, float limit) {
    const float radius = territory.radii[joint];
    const auto straight = [&](PointId point) {
        const Vec3 place = surface.points[point];
        return std::clamp(distance(place, nearest_on_bones(skeleton[joint], place)) / radius - 1, 0.0F,
                          limit);
    };
    std::vector<float> distances(surface.size(), limit);
    std::vector<bool> part_reached(surface.size());
    using Entry = std::pair<float, PointId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto& homes = territory.homes[point];
        if (std::any_of(homes.begin(), homes.end(), [&](const Home& home) { return home.joint == joint; })) {
            distances[point] = 0;
            frontier.emplace(0, point);
            part_reached[surface.part[point]] = true;
        }
    }
    while (!frontier.empty()) {
        const auto [so_far, point] = frontier.top();
        frontier.pop();
        if (so_far > distances[point]) {
            continue;
        }
        for (const PointId next : surface.neighbours[point]) {
            const float through = so_far + distance(surface.points[point], surface.points[next]) / radius;
            if (through < distances[next]) {
                distances[next] = through;
                frontier.emplace(through, next);
            }
        }
    }
    for (PointId point = 0; point < surface.size(); ++point) {
        if (!part_reached[surface.part[point]]) {
            distances[point] = straight(point);
        }
    }
    return distances;
}

} // namespace weightroom
