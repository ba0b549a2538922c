#include "engine/rig/reach.h"

#include <algorithm>

#include "engine/region.h"

namespace weightroom {

std::vector<float> distances_from_territory(const Surface& surface, const Skeleton& skeleton,
                                            const Territory& territory, JointId joint, float limit) {
    Region own(surface.size());
    std::vector<bool> part_reached(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto& homes = territory.homes[point];
        if (std::any_of(homes.begin(), homes.end(), [&](const Home& home) { return home.joint == joint; })) {
            own[point] = true;
            part_reached[surface.part[point]] = true;
        }
    }
    const float radius = territory.radii[joint];
    std::vector<float> distances = distances_from(surface, own, limit * radius);
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 place = surface.points[point];
        const float gap = part_reached[surface.part[point]]
                              ? distances[point]
                              : distance(place, nearest_on_bones(skeleton[joint], place)) - radius;
        distances[point] = std::clamp(gap / radius, 0.0F, limit);
    }
    return distances;
}

} // namespace weightroom
