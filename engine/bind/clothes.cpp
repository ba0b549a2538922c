#include "engine/bind/clothes.h"

#include <algorithm>

#include "engine/bind/pieces.h"

namespace weightroom {
namespace {

/// Skin that faces neither as the cloth does nor away from its bone is beside the cloth and not under it, as
/// the ribs are beside a sleeve. It still has a little say, since a loose flap may have nothing else.
constexpr double facing_away_say = 0.02;
/// Shares of the way to the bone. Cloth follows the skin up to the first, and from the second on keeps the
/// weights that the bones gave it: there the skin under it has been cut away, or the cloth hangs free.
constexpr float fitted_gap = 0.6F;
constexpr float free_gap = 1;
/// Of the model's size: nearer than this, things touch.
constexpr float touching_share = 1e-3F;
/// The copied weights have lost their tails already, so this only keeps rows short.
constexpr float faintest_copied = 0.004F;
/// Far above any edge's conductance, so that the body's weights stay as they are.
constexpr double fixed_strength = 1e9;

} // namespace

std::vector<double> dress(Weights& weights, const BindInput& input, const Wardrobe& wardrobe,
                          const TaskPart& stage) {
    const Surface& surface = input.surface;
    const auto residents = residents_of(surface, wardrobe.slices);
    const auto worn = [&](PointId point) { return residents[surface.part[point]].empty(); };
    std::vector<Triangle> body;
    std::ranges::copy_if(surface.triangles, std::back_inserter(body),
                         [&](const Triangle& t) { return !worn(t[0]); });
    if (body.empty() || std::ranges::none_of(residents, [](const auto& joints) { return joints.empty(); })) {
        std::vector<double> even(surface.size(), 1);
        return even;
    }
    const TriangleTree tree(surface.points, body);
    Anchors anchors{weights, std::vector(surface.size(), fixed_strength)};
    std::vector<double> contact(surface.size());
    for_each_index(surface.size(), stage.part(0, 0.5F), [&](PointId point) {
        const auto under = worn(point) ? tree.nearest(surface.points[point]) : std::nullopt;
        if (!under) {
            return;
        }
        const float gap = std::max(under->distance, touching_share * surface.extent);
        const float depth = std::max(input.territory.homes[point].front().distance, gap / 2);
        const float follows = smoothstep(free_gap, fitted_gap, gap / depth);
        Influences row;
        add_scaled(row, weights[point], 1 - follows);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            add_scaled(row, weights[under->corners[corner]], follows * under->shares[corner]);
        }
        const Vec3 place = surface.points[point];
        const Vec3 from_bone =
            normalized(place - nearest_on_bones(input.skeleton[input.territory.home(point)], place));
        const Vec3 skin_normal = under->on(wardrobe.facing.normals);
        const float alike =
            std::max(dot(wardrobe.facing.normals[point], skin_normal), dot(from_bone, skin_normal));
        contact[point] = anchor_strength(surface, point, gap);
        anchors.targets[point] = std::move(row);
        anchors.strength[point] = anchor_strength(surface, point, std::min(gap, depth) / 2) *
                                  std::max<double>(facing_away_say, smoothstep(-0.3F, 0.3F, alike));
    });
    std::vector<Link> links;
    std::ranges::copy_if(wardrobe.links, std::back_inserter(links),
                         [&](const Link& link) { return worn(link.a) || worn(link.b); });
    Weights dressed = diffuse(links, anchors, faintest_copied, stage.part(0.5F, 1));
    for (PointId point = 0; point < surface.size(); ++point) {
        if (worn(point)) {
            weights[point] = std::move(dressed[point]);
        }
    }
    return contact;
}

} // namespace weightroom
