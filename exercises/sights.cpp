#include "exercises/sights.h"

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/strain.h"
#include "engine/diagnose/viewpoint.h"

namespace weightroom {
namespace {

/// With raw weights a wrong sum moves skin by a share of its whole position, and parts it from its copies.
float raw_shift(const Finding& finding, const Body& body, const Weights& weights,
                std::span<const Affine> matrices) {
    float most = 0;
    for (const PointId point : finding.points) {
        const auto blended = [&](VertexId copy) {
            return posed_place(body.surface.points[point], weights[copy], matrices);
        };
        const auto raw = [&](VertexId copy) { return blended(copy) * weight_sum(weights[copy]); };
        const auto copies = body.surface.copies[point];
        for (const VertexId copy : copies) {
            const Vec3 due = finding.kind == FaultKind::torn_seam ? raw(copies.front()) : blended(copy);
            most = std::max(most, distance(raw(copy), due) / visible_shift(body, point));
        }
    }
    return most;
}

} // namespace

std::optional<View> own_view(FaultKind kind) {
    switch (kind) {
        case FaultKind::too_many_influences:
            return View::influences;
        case FaultKind::not_normalized:
            return View::sum;
        case FaultKind::asymmetric:
            return View::asymmetry;
        default:
            return std::nullopt;
    }
}

View judged_view(View view) {
    return std::ranges::count(all_fault_kinds, view, own_view) > 0 ? view : View::shaded;
}

float plainness(const Finding& finding, const Body& body, const Weights& weights, const Viewing& viewing) {
    const FaultKind kind = finding.kind;
    // Each of those views stripes the skin that has no weight.
    const bool coloured = own_view(kind) == viewing.view ||
                          (kind == FaultKind::unweighted && judged_view(viewing.view) != View::shaded);
    const std::vector<Affine> matrices = skinning_matrices(body.skeleton, viewing.pose);
    const bool counted = kind == FaultKind::too_many_influences || kind == FaultKind::not_normalized;
    const bool raw = viewing.skinning.use == WeightUse::raw &&
                     (kind == FaultKind::not_normalized || kind == FaultKind::torn_seam);
    return std::max({coloured ? 1.0F : 0.0F, counted ? 0 : showing(finding, body, weights, matrices),
                     raw ? raw_shift(finding, body, weights, matrices) : 0});
}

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
    // Of the box's diagonal. Its corners are empty, so under half will do.
    constexpr float radius_share = 0.46F;
    const Bounds box = bounds_of(body.surface.points);
    return framing({.yaw_degrees = 20, .pitch_degrees = 8}, box.centre(), radius_share * box.diagonal());
}

bool can_be_seen(const Body& body, const Weights& weights, const Finding& finding) {
    const Sight sight = sight_of(body, weights, finding);
    return pictured(body, weights, finding, {sight.pose}, sight.camera);
}

std::vector<PointId> seen_of(const Body& body, const Weights& weights, const Finding& finding,
                             const Pose& pose, const Camera& camera) {
    const std::vector<Vec3> posed =
        posed_points(body.surface, weights, skinning_matrices(body.skeleton, pose));
    return points_in_view(body.surface, posed, finding.points, camera);
}

bool pictured(const Body& body, const Weights& weights, const Finding& finding, const Viewing& viewing,
              const Camera& camera) {
    return plainness(finding, body, weights, viewing) >= 1 &&
           !seen_of(body, weights, finding, viewing.pose, camera).empty();
}

} // namespace weightroom
