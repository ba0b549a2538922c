// The faults that counting finds. Each has one cause and one cure wherever it lies, so each is one finding.

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/detectors.h"
#include "engine/diagnose/strain.h"
#include "engine/edit/tidy.h"

namespace weightroom {
namespace {

/// What the engines that limit influences most often keep.
constexpr int usual_limit = 4;

/// A crack shows the dark inside of the body, so it is seen at this share of the shift that skin needs.
constexpr float crack_share = 0.2F;

/// The points with a copy that `is_wrong`.
template <typename Test>
Finding gather(const Patient& patient, FaultKind kind, const Test& is_wrong) {
    const Surface& surface = patient.body.surface;
    Finding finding{.kind = kind};
    for (PointId point = 0; point < surface.size(); ++point) {
        const auto copies = surface.copies[point];
        if (std::any_of(copies.begin(), copies.end(),
                        [&](VertexId copy) { return is_wrong(point, patient.weights[copy]); })) {
            finding.points.push_back(point);
        }
    }
    if (!finding.points.empty()) {
        const std::vector<JointId> joints = strongest_joints(patient, finding.points);
        finding.joint = joints.front();
        finding.rank = choose_worst_pose(finding, patient, joints);
    }
    return finding;
}

float gap_at(const Suspect& suspect, PointId point, std::span<const Affine> matrices) {
    const Vec3 place = suspect.body.surface.points[point];
    const Vec3 first = posed_place(place, suspect.row(point), matrices);
    float gap = 0;
    for (const VertexId copy : suspect.body.surface.copies[point].subspan(1)) {
        gap = std::max(gap, distance(first, posed_place(place, suspect.weights[copy], matrices)));
    }
    return gap;
}

float shift_when_limited(const Suspect& suspect, PointId point, int limit, std::span<const Affine> matrices) {
    const Vec3 place = suspect.body.surface.points[point];
    return distance(posed_place(place, suspect.row(point), matrices),
                    posed_place(place, limited(suspect.row(point), limit), matrices));
}

/// The points that lose an influence when the bleeds are mended, faint fringes and all.
Region bled_on(const Patient& patient) {
    constexpr float fringe_share = 0.015F; // Of the model's size.
    const Surface& surface = patient.body.surface;
    Region bled(surface.size());
    for (const Finding& bleed : patient.found) {
        if (bleed.kind != FaultKind::bleed || bleed.severity != Severity::fault) {
            continue;
        }
        for (const PointId point :
             points_of(grown(surface, region_of(surface, bleed.points), fringe_share * surface.extent))) {
            bled[point] =
                bled[point] || weight_of(patient.weights[surface.copies[point].front()], bleed.joint) > 0;
        }
    }
    return bled;
}

template <typename Measure>
float largest(std::span<const PointId> points, const Measure& measure) {
    float most = 0;
    for (const PointId point : points) {
        most = std::max(most, measure(point));
    }
    return most;
}

} // namespace

std::vector<Finding> find_torn_seams(const Patient& patient) {
    const Body& body = patient.body;
    Finding finding = gather(patient, FaultKind::torn_seam, [&](PointId point, const Influences& row) {
        return !patient.by_point[point].empty() &&
               difference(row, patient.weights[body.surface.copies[point].front()]) > tear_tolerance;
    });
    if (finding.points.empty()) {
        return {};
    }
    const std::vector<Affine> matrices = worst_matrices(finding, patient);
    const float gap = largest(finding.points, [&](PointId point) {
        return gap_at({body, patient.weights}, point, matrices);
    });
    finding.why = fmt::format(
        "The mesh is split along a seam, and {} there have other weights than their copies. A crack opens, "
        "up to {} wide.",
        vertices_counted(body.surface, finding.points), length_in_words(body.surface, gap));
    finding.fix = "Weld the seams, which gives all copies of a vertex the same weights.";
    return {finding};
}

Gauges tear_gauges(const Suspect& suspect) {
    const Surface& surface = suspect.body.surface;
    Gauges gauges;
    for (const PointId point : suspect.points) {
        gauges.add_site();
        for (const VertexId copy : surface.copies[point].subspan(1)) {
            gauges.add(surface.points[point], suspect.row(point), suspect.weights[copy],
                       1 / (crack_share * visible_shift(suspect.body, point)));
        }
    }
    return gauges;
}

std::vector<Finding> find_extra_influences(const Patient& patient) {
    const Body& body = patient.body;
    const int limit = patient.examination.limit;
    const Region bled = bled_on(patient);
    Finding finding =
        gather(patient, FaultKind::too_many_influences, [&](PointId point, const Influences& row) {
            return std::ssize(row) > limit + (bled[point] ? 1 : 0);
        });
    if (finding.points.empty()) {
        return {};
    }
    const std::vector<Affine> matrices = worst_matrices(finding, patient);
    finding.why = fmt::format(
        "More than {0} joints pull on {1}: up to {2:.0f} on one. An engine that keeps the strongest {0} "
        "moves that skin by up to {3}.",
        limit, vertices_counted(body.surface, finding.points),
        largest(vertices_of(body.surface, finding.points),
                [&](VertexId vertex) { return static_cast<float>(patient.weights[vertex].size()); }),
        length_in_words(body.surface, largest(finding.points, [&](PointId point) {
                            return shift_when_limited({body, patient.weights}, point, limit, matrices);
                        })));
    finding.fix = fmt::format("Limit to {}, then normalise.", limit);
    return {finding};
}

/// How far the skin moves when an engine drops the weakest influences.
Gauges extra_influences_gauges(const Suspect& suspect) {
    Gauges gauges;
    for (const PointId point : suspect.points) {
        const Influences& row = suspect.row(point);
        const int kept = std::clamp(static_cast<int>(row.size()) - 1, 1, usual_limit);
        gauges.add_site();
        gauges.add(suspect.body.surface.points[point], row, limited(row, kept),
                   1 / visible_shift(suspect.body, point));
    }
    return gauges;
}

std::vector<Finding> find_bad_sums(const Patient& patient) {
    const Surface& surface = patient.body.surface;
    Finding finding = gather(patient, FaultKind::not_normalized, [](PointId, const Influences& row) {
        return !row.empty() && std::abs(weight_sum(row) - 1) > sum_tolerance;
    });
    if (finding.points.empty()) {
        return {};
    }
    float farthest = 1;
    for (const VertexId vertex : vertices_of(surface, finding.points)) {
        const float sum = weight_sum(patient.weights[vertex]);
        farthest = sum > 0 && std::abs(sum - 1) > std::abs(farthest - 1) ? sum : farthest;
    }
    finding.why = fmt::format(
        "The weights of {} do not add up to 1: the worst sum is {:.4g}. An engine that does not normalise "
        "moves that skin {} the origin, at rest too.",
        vertices_counted(surface, finding.points), farthest, farthest < 1 ? "toward" : "away from");
    finding.fix = "Normalise.";
    return {finding};
}

/// How much of the skin's movement is lost, or gained, where an engine does not normalise.
Gauges bad_sums_gauges(const Suspect& suspect) {
    Gauges gauges;
    for (const PointId point : suspect.points) {
        gauges.add_site();
        gauges.add(suspect.body.surface.points[point], {}, suspect.row(point),
                   std::abs(weight_sum(suspect.row(point)) - 1) / visible_shift(suspect.body, point));
    }
    return gauges;
}

} // namespace weightroom
