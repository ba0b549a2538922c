// For each joint, solves (L + A H) w = A H p. L is the cotangent Laplacian and A the points' areas. H is 4/d²
// at a point whose nearest bone in sight is d away, and p is 1 where that bone is this joint's.

#include "engine/bind/methods.h"
#include "engine/bind/pieces.h"
#include "engine/parallel.h"

namespace weightroom {
namespace {

/// Heat fades over this share of the way to the bone. The paper has 1; Blender's weights fit a half, and
/// riggers expect those.
constexpr float reach_share = 0.5F;
/// Less weight than this moves nothing that can be seen.
constexpr float faintest_weight = 0.01F;

} // namespace

Anchors home_anchors(const Surface& surface, const Territory& territory) {
    const std::vector<bool> blind = blind_parts(surface, territory);
    Anchors anchors{Weights(surface.size()), std::vector<double>(surface.size())};
    for (PointId point = 0; point < surface.size(); ++point) {
        const Homes& homes = territory.homes[point];
        for (const Home& home : homes) {
            set_weight(anchors.targets[point], home.joint, 1 / static_cast<float>(homes.size()));
        }
        if (homes.front().in_sight || blind[surface.part[point]]) {
            anchors.strength[point] = anchor_strength(surface, point, reach_share * homes.front().distance);
        }
    }
    return anchors;
}

Weights bind_heat(const BindInput& input, Task& task) {
    std::vector<Link> links;
    Anchors anchors;
    side_by_side([&] { links = cotangent_links(input.surface); },
                 [&] { anchors = home_anchors(input.surface, input.territory); });
    Weights weights = diffuse(links, anchors, faintest_weight, {task, 0.4F, 1});
    stiffen_specks(weights, input);
    return weights;
}

} // namespace weightroom
