// What each kind of recipe does to sound weights.

#include <algorithm>

#include "engine/disjoint_sets.h"
#include "engine/edit/brush.h"
#include "engine/plant/plant.h"
#include "exercises/planting.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// A recipe, on one side of the body.
struct Site {
    const Body& body;
    const FaultRecipe& recipe;
    std::optional<JointId> joint;
    Vec3 at;

    JointId own() const { return joint.value_or(0); }
    Vec3 along() const { return normalized(mean_tip(body.skeleton[own()]) - body.skeleton[own()].head); }
    Vec3 centre() const { return body.surface.points[nearest_position(body.surface.points, at)]; }
};

/// `count` of the points: the one nearest to the centre, and then always the farthest from those chosen.
std::vector<PointId> scattered(const Site& site, const std::vector<PointId>& points) {
    const std::vector<Vec3>& places = site.body.surface.points;
    std::vector<PointId> chosen{nearest_position(places, site.at)};
    const auto room_at = [&](PointId point) {
        float least = site.body.surface.extent;
        for (const PointId other : chosen) {
            least = std::min(least, distance(places[point], places[other]));
        }
        return least;
    };
    while (std::ssize(chosen) < site.recipe.count && chosen.size() < points.size()) {
        chosen.push_back(std::ranges::max(points, {}, room_at));
    }
    return chosen;
}

std::vector<PointId> patch_of(const Site& site) {
    const Surface& surface = site.body.surface;
    const Selection patch = site.recipe.radius > 0
                                ? stroke_coverage(surface, std::array{site.centre()}, site.recipe.radius)
                                : Selection();
    std::vector<PointId> points;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (patch.strength(point) > 0) {
            points.push_back(point);
        }
    }
    return points;
}

void plant_pinch(Weights& weights, const Site& site) {
    // The blend is squeezed into the strip where its share was within this much of the recipe's weight.
    constexpr float half_share = 0.05F;
    const Body& body = site.body;
    const std::vector<bool> carried = carried_by(body.skeleton, site.own());
    const float radius = body.territory.radii[site.own()];
    const float middle = site.recipe.weight;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const Influences row = point_weights(body.surface, weights, point);
        const float share = carried_share(row, carried);
        const float near = smoothstep(5 * radius, 4 * radius,
                                      distance(body.surface.points[point], body.skeleton[site.own()].head));
        if (near == 0 || share <= 0 || share >= 1) {
            continue;
        }
        const float hard =
            share + near * (smoothstep(middle - half_share, middle + half_share, share) - share);
        set_point_weights(body.surface, weights, point, with_carried_share(row, carried, hard));
    }
}

/// Lays a new blend over the two bones that meet at the joint, with its middle `slide` down the limb.
void plant_blend(Weights& weights, const Site& site, float half_width, float slide) {
    const Body& body = site.body;
    const Joint& joint = body.skeleton[site.own()];
    const JointId parent = joint.parent.value_or(site.own());
    const std::vector<bool> carried = carried_by(body.skeleton, site.own());
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const JointId home = body.territory.home(point);
        const Influences row = point_weights(body.surface, weights, point);
        if ((home != site.own() && home != parent) || row.empty()) {
            continue;
        }
        const float share = smoothstep(-half_width, half_width,
                                       dot(body.surface.points[point] - joint.head, site.along()) - slide);
        Influences above;
        Influences below;
        for (const Influence& influence : row) {
            (carried[influence.joint] ? below : above).push_back(influence);
        }
        normalize(above);
        normalize(below);
        // A bone's trace of weight says nothing of how its side should share a large one.
        const bool on_parent = home == parent;
        Influences blend;
        add_scaled(blend, on_parent && !above.empty() ? above : Influences{{parent, 1}}, 1 - share);
        add_scaled(blend, !on_parent && !below.empty() ? below : Influences{{site.own(), 1}}, share);
        drop_if(blend, [](Influence influence) { return influence.weight <= 0; });
        set_point_weights(body.surface, weights, point, blend);
    }
}

void plant_wide_blend(Weights& weights, const Site& site) {
    plant_blend(weights, site, site.recipe.radius, 0);
}

void plant_slid_blend(Weights& weights, const Site& site) {
    constexpr float sound_half_width = 1.5F; // In radii of the limb: neither a crease nor slack.
    plant_blend(weights, site, sound_half_width * site.body.territory.radii[site.own()], site.recipe.radius);
}

void plant_bleed(Weights& weights, const Site& site) {
    const Surface& surface = site.body.surface;
    const float radius = site.recipe.radius;
    const Vec3 centre = site.centre();
    const bool strays = site.recipe.count > 0;
    std::vector<float> dome(surface.size());
    for (const PointId point : strays ? scattered(site, patch_of(site)) : patch_of(site)) {
        dome[point] = strays ? 1 : smoothstep(radius, radius / 5, distance(surface.points[point], centre));
    }
    paint_weights(weights, surface, {site.own(), PaintMode::add, site.recipe.weight},
                  Selection(std::move(dome)));
}

std::vector<PointId> band_of(const Site& site) {
    const Body& body = site.body;
    const Vec3 along = site.along();
    std::vector<PointId> points;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        if (body.territory.home(point) == site.own() &&
            std::abs(dot(body.surface.points[point] - site.at, along)) < site.recipe.radius) {
            points.push_back(point);
        }
    }
    return points;
}

void plant_unweighted(Weights& weights, const Site& site) {
    const std::vector<PointId> points = site.joint ? band_of(site) : patch_of(site);
    for (const PointId point : site.recipe.count > 0 ? scattered(site, points) : points) {
        set_point_weights(site.body.surface, weights, point, {});
    }
}

/// The row with the nearest bones that it lacks, up to the recipe's count. Their weight falls off with
/// distance, down to crumbs.
Influences mushed(const Influences& row, const Site& site, PointId point) {
    constexpr float largest_crumb = 0.008F; // Under what Clean takes by default.
    constexpr float next_crumb = 0.9F;      // No two tie, so a limit cuts both sides alike.
    const Skeleton& skeleton = site.body.skeleton;
    const Symmetry& symmetry = site.body.symmetry;
    const Vec3 place = site.body.surface.points[point];
    std::vector<std::pair<float, JointId>> bones;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].deforms) {
            bones.emplace_back(distance(place, nearest_on_bones(skeleton[joint], place)), joint);
        }
    }
    std::ranges::sort(bones);
    Influences strays;
    float crumb = largest_crumb;
    for (const auto& [gap, joint] : bones) {
        // On the centre line, twins come together or not at all.
        const JointId twin = symmetry.point_twin[point] == point ? twin_or_self(site.body, joint) : joint;
        if (weight_of(row, joint) == 0 && weight_of(strays, joint) == 0 &&
            std::ssize(row) + std::ssize(strays) + (twin == joint ? 1 : 2) <= site.recipe.count) {
            const float nearness = gap > 0 ? bones.front().first / gap : 1;
            const float weight = std::max(crumb, site.recipe.weight * nearness * nearness);
            set_weight(strays, joint, weight);
            set_weight(strays, twin, weight);
            crumb *= next_crumb;
        }
    }
    add_scaled(strays, row, std::max(1 - weight_sum(strays), site.recipe.weight));
    normalize(strays);
    return strays;
}

void plant_mush(Weights& weights, const Site& site) {
    const Surface& surface = site.body.surface;
    for (const PointId point : patch_of(site)) {
        if (const Influences row = point_weights(surface, weights, point); !row.empty()) {
            set_point_weights(surface, weights, point, mushed(row, site, point));
        }
    }
}

/// The vertices between seams that hold the middle of the joint's skin.
std::vector<VertexId> piece_of(const Site& site) {
    const Mesh& mesh = site.body.mesh;
    DisjointSets pieces(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        pieces.join(triangle[0], triangle[1]);
        pieces.join(triangle[0], triangle[2]);
    }
    std::vector<int> votes(mesh.positions.size());
    for (VertexId vertex = 0; vertex < votes.size(); ++vertex) {
        votes[pieces.find(vertex)] +=
            site.body.territory.home(site.body.surface.point_of[vertex]) == site.own() ? 1 : 0;
    }
    const auto piece = static_cast<VertexId>(std::ranges::max_element(votes) - votes.begin());
    std::vector<VertexId> vertices;
    for (VertexId vertex = 0; vertex < votes.size(); ++vertex) {
        if (pieces.find(vertex) == piece) {
            vertices.push_back(vertex);
        }
    }
    return vertices;
}

void plant_wrong_sum(Weights& weights, const Site& site) {
    for (const VertexId vertex :
         site.joint ? piece_of(site) : vertices_of(site.body.surface, patch_of(site))) {
        normalize(weights[vertex]);
        for (Influence& influence : weights[vertex]) {
            influence.weight *= site.recipe.weight;
        }
    }
}

/// The copy that faces down the joint's bone gains that joint's weight, and the others lose it. Where the
/// blend leaves room they move equally, so that their mean is the sound weight.
void plant_tear(Weights& weights, const Site& site) {
    const Body& body = site.body;
    const Vec3 along = site.along();
    std::vector<float> facing(weights.size());
    for (const Triangle& triangle : body.mesh.triangles) {
        for (const VertexId corner : triangle) {
            for (const VertexId other : triangle) {
                facing[corner] += dot(body.mesh.positions[other] - body.mesh.positions[corner], along);
            }
        }
    }
    const std::vector<bool> carried = carried_by(body.skeleton, site.own());
    const JointId parent = body.skeleton[site.own()].parent.value_or(site.own());
    const float gap = site.recipe.weight;
    for (const PointId point : patch_of(site)) {
        const auto copies = body.surface.copies[point];
        if (copies.size() < 2 || weights[copies.front()].empty() ||
            (site.recipe.radius == 0 && body.territory.home(point) != site.own())) {
            continue;
        }
        const VertexId lower = std::ranges::max(copies, {}, [&](VertexId copy) { return facing[copy]; });
        for (const VertexId copy : copies) {
            const float share = carried_share(weights[copy], carried);
            const float wanted = std::clamp(share, gap / 2, 1 - gap / 2) + (copy == lower ? gap : -gap) / 2;
            const float mix = wanted > share   ? (wanted - share) / (1 - share)
                              : wanted < share ? (share - wanted) / share
                                               : 0;
            Influences row;
            add_scaled(row, weights[copy], 1 - mix);
            add_scaled(row, {{wanted > share ? site.own() : parent, weight_sum(weights[copy])}}, mix);
            drop_if(row, [](Influence influence) { return influence.weight <= 0; });
            weights[copy] = row;
        }
    }
}

/// By FaultKind.
constexpr std::array planters{plant_pinch, plant_wide_blend, plant_bleed,      plant_unweighted,
                              plant_mush,  plant_wrong_sum,  plant_slid_blend, plant_tear};
static_assert(planters.size() == all_fault_kinds.size());

} // namespace

void plant_fault(Weights& weights, const Body& body, const FaultRecipe& recipe) {
    std::optional<JointId> joint;
    if (!recipe.joint.empty()) {
        joint = find_joint(body.skeleton, recipe.joint);
    }
    const auto plant = planters[static_cast<std::size_t>(recipe.kind)];
    plant(weights, {body, recipe, joint, recipe.at});
    if (recipe.both_sides) {
        plant(weights,
              {body, recipe, joint ? twin_or_self(body, *joint) : joint, body.symmetry.reflected(recipe.at)});
    }
}

} // namespace weightroom
