#include "exercises/guards.h"

#include "exercises/mending.h"

namespace weightroom {
namespace {

/// A stretch of the limb, in its radii from the joint, and the share of the joint's turn that skin there must
/// take.
struct Stretch {
    float from_radii;
    float to_radii;
    float least_share;
};

/// With under 0.6 of the turn, skin more than a radius and a half out has a blend wider than the limb is
/// thick.
constexpr Stretch near_limb{1.5F, 3, 0.6F};
constexpr Stretch far_limb{3, 1e9F, 0.75F};

/// Only a loss of at least this much since the start counts.
constexpr float noticeable_loss = 0.15F;

/// Ten passes of smoothing over the whole mesh cost a short finger bone less than this.
constexpr float loosened_by = 0.35F;

/// A smaller loss counts too when it is on more than this share of the skin: the whole model has been
/// blurred.
constexpr float widespread_share = 0.1F;

void mark_lagging(Region& lagging, const Attempt& attempt, JointId joint, const Stretch& stretch) {
    const Body& body = attempt.body();
    const std::vector<bool> carried = carried_by(body.skeleton, joint);
    const Vec3 head = body.skeleton[joint].head;
    const Vec3 along = normalized(mean_tip(body.skeleton[joint]) - head);
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const Vec3 offset = body.surface.points[point] - head;
        const JointId home = body.territory.home(point);
        const float radii =
            (home == joint ? dot(offset, along) : length(offset)) / body.territory.radii[joint];
        if (!carried[home] || radii < stretch.from_radii || radii >= stretch.to_radii) {
            continue;
        }
        const Influences now = point_weights(body.surface, attempt.bench().weights(), point);
        const float share = carried_share(now, carried);
        const Influences start = point_weights(body.surface, attempt.bench().starting_weights(), point);
        // Skin that came with no weight belongs to its limb on a sound model; on any other, nobody knows.
        const bool assumed = start.empty() && !judged_locally(attempt.lesson());
        const float started = assumed ? 1 : carried_share(start, carried);
        if (!now.empty() && share < stretch.least_share && share < started - noticeable_loss) {
            lagging[point] = true;
        }
    }
}

std::vector<PointId> lagging_points(const Attempt& attempt, const Stretch& stretch) {
    Region lagging(attempt.body().surface.size());
    for (const Turn& turn : attempt.movements()) {
        mark_lagging(lagging, attempt, turn.joint, stretch);
    }
    if (const auto movement = attempt.movement(); movement && attempt.movements().empty()) {
        mark_lagging(lagging, attempt, movement->joint, stretch);
    }
    return points_of(lagging);
}

} // namespace

std::vector<PointId> collapsed_points(const Attempt& attempt) {
    return lagging_points(attempt, near_limb);
}

std::vector<PointId> slack_points(const Attempt& attempt) {
    return lagging_points(attempt, far_limb);
}

std::vector<PointId> loosened_points(const Attempt& attempt, const Region& area) {
    const Body& body = attempt.body();
    Region mending = area;
    for (const Finding* fault : faults_to_mend(attempt)) {
        if (fault->kind == FaultKind::pinch) {
            const Selection blend = around_joint(body, fault->joint);
            for (PointId point = 0; point < body.surface.size(); ++point) {
                mending[point] = mending[point] || blend.strength(point) > 0;
            }
        }
    }
    std::vector<PointId> loose;
    std::vector<PointId> blurred;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const auto hold = [&](const Weights& weights) {
            const Influences& row = weights[body.surface.copies[point].front()];
            return row.empty() ? 0 : weight_of(row, body.territory.home(point)) / weight_sum(row);
        };
        const auto twin = body.symmetry.point_twin[point];
        if (mending[point] || (twin && mending[*twin])) {
            continue;
        }
        const float loss = hold(attempt.bench().starting_weights()) - hold(attempt.bench().weights());
        if (loss > loosened_by) {
            loose.push_back(point);
        }
        if (loss > noticeable_loss) {
            blurred.push_back(point);
        }
    }
    return static_cast<float>(blurred.size()) > widespread_share * static_cast<float>(body.surface.size())
               ? blurred
               : loose;
}

} // namespace weightroom
