#include "engine/rig/symmetry.h"

#include <algorithm>
#include <limits>

namespace weightroom {
namespace {

/// How far from its mirrored place a twin may be, as shares of the model's size. Joints are placed by hand.
constexpr float point_tolerance = 3e-4F;
constexpr float joint_tolerance = 0.02F;

/// With fewer of its points paired than this, a shape has no symmetry, only coincidences.
constexpr float least_paired_share = 0.2F;

std::vector<std::optional<PointId>> pair_points(const Surface& surface, const Symmetry& plane) {
    const float tolerance = point_tolerance * surface.extent;
    // The mirror changes only X, so twins are neighbours when sorted by any mix of Y and Z.
    std::vector<std::pair<float, PointId>> order;
    order.reserve(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        order.emplace_back(0.8F * surface.points[point].y + 0.6F * surface.points[point].z, point);
    }
    std::sort(order.begin(), order.end());

    std::vector<std::optional<PointId>> twin(surface.size());
    for (const auto& [key, point] : order) {
        const Vec3 place = plane.reflected(surface.points[point]);
        const Vec3 normal{-surface.normals[point].x, surface.normals[point].y, surface.normals[point].z};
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

std::vector<std::optional<JointId>> pair_joints(const Skeleton& skeleton, const Symmetry& plane,
                                                float tolerance) {
    std::vector<std::optional<JointId>> twin(skeleton.size());
    for (const JointId joint : parents_first(skeleton)) {
        if (twin[joint]) {
            continue;
        }
        const Joint& own = skeleton[joint];
        float least = std::numeric_limits<float>::max();
        std::optional<JointId> best;
        for (JointId other = 0; other < skeleton.size(); ++other) {
            const float gap = distance(plane.reflected(own.head), skeleton[other].head);
            const bool parents_pair =
                skeleton[other].parent == (own.parent ? twin[*own.parent] : std::nullopt);
            const float cost = gap + distance(plane.reflected(mean_tip(own)), mean_tip(skeleton[other])) +
                               (parents_pair ? 0 : tolerance);
            if (!twin[other] && gap <= tolerance && cost < least) {
                least = cost;
                best = other;
            }
        }
        if (best) {
            twin[joint] = best;
            twin[*best] = joint;
        }
    }
    return twin;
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
    // A prop in one hand moves the middle of the box, so the first joint and the origin are tried too.
    std::vector<float> planes{bounds_of(surface.points).centre().x, 0};
    if (skeleton.size() > 0) {
        planes.push_back(skeleton[parents_first(skeleton).front()].head.x);
    }
    Symmetry best{planes.front(), std::vector<std::optional<PointId>>(surface.size()),
                  std::vector<std::optional<JointId>>(skeleton.size())};
    auto most = static_cast<std::ptrdiff_t>(least_paired_share * static_cast<float>(surface.size()));
    for (auto plane = planes.begin(); plane != planes.end(); ++plane) {
        if (std::find(planes.begin(), plane, *plane) != plane) {
            continue;
        }
        Symmetry trial{*plane};
        trial.point_twin = pair_points(surface, trial);
        const auto paired = std::count_if(trial.point_twin.begin(), trial.point_twin.end(),
                                          [](auto twin) { return twin.has_value(); });
        if (paired > most) {
            most = paired;
            trial.joint_twin = pair_joints(skeleton, trial, joint_tolerance * surface.extent);
            best = std::move(trial);
        }
    }
    return best;
}

} // namespace weightroom
