#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/detectors.h"

namespace weightroom {
namespace {

bool unweighted(const Surface& surface, const Weights& weights, PointId point) {
    const auto copies = surface.copies[point];
    return std::any_of(copies.begin(), copies.end(), [&](VertexId copy) { return weights[copy].empty(); });
}

} // namespace

std::vector<Finding> find_unweighted(const Patient& patient) {
    const Body& body = patient.body;
    Region bare(body.surface.size());
    for (PointId point = 0; point < body.surface.size(); ++point) {
        bare[point] = unweighted(body.surface, patient.weights, point);
    }
    std::vector<Finding> findings;
    for (auto& patch : clusters_of(body.surface, bare)) {
        const JointId home = commonest_home(body, patch);
        Finding finding{.kind = FaultKind::unweighted, .joint = home, .points = std::move(patch)};
        finding.rank =
            choose_worst_pose(finding, patient, std::array{home, body.skeleton[home].parent.value_or(home)});
        finding.why =
            fmt::format("No joint has any weight on {} over {}, so that skin stays where it was bound.",
                        vertices_counted(body.surface, finding.points), joint_in_words(body.skeleton, home));
        finding.fix =
            "Fill it, or paint it with Add. Smooth and Normalise cannot help: there is nothing to work on.";
        findings.push_back(std::move(finding));
    }
    return findings;
}

/// How far the skin would have gone, had it followed its own bone or the skin beside it.
Gauges unweighted_gauges(const Suspect& suspect) {
    const Surface& surface = suspect.body.surface;
    Gauges gauges;
    for (const PointId point : suspect.points) {
        gauges.add_site();
        if (!unweighted(surface, suspect.weights, point)) {
            continue;
        }
        const float scale = 1 / visible_shift(suspect.body, point);
        gauges.add(surface.points[point], {}, {{suspect.body.territory.home(point), 1}}, scale);
        for (const PointId neighbour : surface.neighbours[point]) {
            gauges.add(surface.points[neighbour], {}, suspect.row(neighbour), scale);
        }
    }
    return gauges;
}

} // namespace weightroom
