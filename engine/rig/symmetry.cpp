#include "engine/rig/symmetry.h"

#include <algorithm>
#include <limits>

namespace weightroom {
namespace {

/// How far from its mirrored place a twin may be, as a share of the model's size.
constexpr float point_tolerance = 3e-4F;

/// With fewer of its points paired than this, a shape is not exactly symmetric: they are coincidences.
constexpr float least_paired_share = 0.2F;

std::vector<std::optional<PointId>> pair_points(const Surface& surface, const Plane& plane) {
    const float tolerance = point_tolerance * surface.extent;
    // Twins are neighbours when sorted along any line in the plane. One askew to the axes has few ties.
    const Vec3 line = normalized(cross(plane.normal, {0, 0.6F, -0.8F}));
    std::vector<std::pair<float, PointId>> order;
    order.reserve(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        order.emplace_back(dot(line, surface.points[point]), point);
    }
    std::sort(order.begin(), order.end());

    std::vector<std::optional<PointId>> twin(surface.size());
    for (const auto& [key, point] : order) {
        const Vec3 place = plane.reflected(surface.points[point]);
        const Vec3 normal = plane.reflected_direction(surface.normals[point]);
        float least = std::numeric_limits<float>::max();
        for (auto other =
                 std::lower_bound(order.begin(), order.end(), std::pair(key - tolerance, PointId{0}));
             other != order.end() && other->first <= key + tolerance; ++other) {
            const float gap = distance(place, surface.points[other->second]) / tolerance;
            // Normals tell apart the points of touching parts that share a place.
            const float cost = gap + 0.01F * distance(normal, surface.normals[other->second]);
            if (gap <= 1 && cost < least) {
                least = cost;
                twin[point] = other->second;
            }
        }
    }
    std::vector<std::optional<PointId>> mutual(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        if (twin[point] && twin[*twin[point]] == point) {
            mutual[point] = twin[point];
        }
    }
    return mutual;
}

} // namespace

Influences Symmetry::reflected(const Influences& row) const {
    Influences result;
    for (const Influence& influence : row) {
        set_weight(result, joint_twin[influence.joint].value_or(influence.joint), influence.weight);
    }
    return result;
}

Symmetry find_symmetry(const Surface& surface, const Skeleton& skeleton) {
    const std::vector<Plane> usual = usual_planes(surface, skeleton);
    Symmetry best{usual.front(), false, std::vector<std::optional<PointId>>(surface.size()),
                  std::vector<std::optional<JointId>>(skeleton.size())};
    float best_share = 0;
    const auto consider = [&](const Plane& plane, float least_share) {
        std::vector<std::optional<PointId>> twins = pair_points(surface, plane);
        const auto paired =
            std::count_if(twins.begin(), twins.end(), [](auto twin) { return twin.has_value(); });
        if (const float share = static_cast<float>(paired) / static_cast<float>(surface.size());
            share >= least_share && (!best.found || share > best_share)) {
            best_share = share;
            best = {plane, true, std::move(twins), pair_joints(skeleton, plane, surface.extent)};
        }
    };
    for (const Plane& plane : usual) {
        if (!defies_names(plane, skeleton)) {
            consider(plane, least_paired_share);
        }
    }
    if (const auto fitted = best.found ? std::nullopt : fit_mirror_plane(surface, skeleton)) {
        consider(*fitted, 0);
    }
    return best;
}

} // namespace weightroom
