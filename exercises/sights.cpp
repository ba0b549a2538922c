#include "exercises/sights.h"

#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/viewpoint.h"

namespace weightroom {

Sight sight_of(const Body& body, const Weights& weights, std::span<const PointId> points, const Pose& pose) {
    constexpr float margin_share = 0.07F; // Of the model's size: enough to tell what part of it this is.
    const std::vector<Vec3> posed =
        posed_points(body.surface, weights, skinning_matrices(body.skeleton, pose));
    return {pose, camera_on(body.surface, posed, points, margin_share * body.surface.extent),
            vertices_of(body.surface, points)};
}

Sight sight_of(const Body& body, const Weights& weights, const Finding& finding) {
    Sight sight = sight_of(body, weights, finding.points, pose_of(finding.worst));
    sight.joint = finding.joint;
    return sight;
}

Sight paintable_sight(const Body& body, const Weights& weights, const Finding& finding) {
    Sight posed = sight_of(body, weights, finding);
    Sight at_rest = sight_of(body, weights, finding.points, {});
    at_rest.joint = finding.joint;
    const auto seen = [&](const Sight& sight) {
        return seen_of(body, weights, finding, sight.pose, sight.camera).size();
    };
    return finding.kind == FaultKind::bleed && 3 * seen(posed) <= 2 * seen(at_rest) ? at_rest : posed;
}

Camera whole_view(const Body& body) {
    const Bounds box = bounds_of(body.surface.points);
    return framing({{}, 20, 8}, box.centre(), 0.46F * box.diagonal());
}

bool can_be_seen(const Body& body, const Weights& weights, const Finding& finding) {
    const Sight sight = sight_of(body, weights, finding);
    return pictured(body, weights, finding, sight.pose, sight.camera);
}

std::vector<PointId> seen_of(const Body& body, const Weights& weights, const Finding& finding,
                             const Pose& pose, const Camera& camera) {
    const std::vector<Vec3> posed =
        posed_points(body.surface, weights, skinning_matrices(body.skeleton, pose));
    return points_in_view(body.surface, posed, finding.points, camera);
}

bool pictured(const Body& body, const Weights& weights, const Finding& finding, const Pose& pose,
              const Camera& camera) {
    return showing(finding, body, weights, skinning_matrices(body.skeleton, pose)) >= 1 &&
           !seen_of(body, weights, finding, pose, camera).empty();
}

} // namespace weightroom
