// Asymmetry is skin whose weights are not the mirror image of its twin's, where no other fault accounts for
// that.

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/detectors.h"

namespace weightroom {
namespace {

/// Twins differ plainly when a tenth of the weight is on other joints. Painting by hand leaves less.
constexpr float plain_difference = 0.2F;

/// Both sides together. Fewer are a slip that no one would see.
constexpr std::size_t least_points = 6;

Finding describe(const Patient& patient, const std::vector<float>& differences, std::vector<PointId> points,
                 bool plain) {
    const Body& body = patient.body;
    Finding finding{.kind = FaultKind::asymmetric, .points = std::move(points)};
    const PointId worst =
        *std::max_element(finding.points.begin(), finding.points.end(),
                          [&](PointId a, PointId b) { return differences[a] < differences[b]; });
    std::vector<JointId> joints =
        strongest_joints(patient, std::array{worst, body.symmetry.point_twin[worst].value_or(worst)});
    const auto apart = [&](JointId joint) {
        return std::abs(weight_of(patient.by_point[worst], joint) -
                        weight_of(patient.mirrored[worst], joint));
    };
    std::stable_sort(joints.begin(), joints.end(), [&](JointId a, JointId b) { return apart(a) > apart(b); });
    finding.joint = joints.front();
    finding.rank = choose_worst_pose(finding, patient, joints);
    finding.severity = plain ? Severity::fault : Severity::note;
    finding.why = fmt::format(
        "The shape is symmetric at {} and the weights are not. Where they differ most, {} has {:.0f}% and "
        "the other side says {:.0f}%.",
        vertices_counted(body.surface, finding.points), joint_in_words(body.skeleton, finding.joint),
        100 * weight_of(patient.by_point[worst], finding.joint),
        100 * weight_of(patient.mirrored[worst], finding.joint));
    finding.fix = "Pose both sides, then mirror from the better one.";
    return finding;
}

/// For each point, how far its weights are from its twin's. 0 in the patches that spread from a known fault.
std::vector<float> unexplained_differences(const Patient& patient) {
    const Surface& surface = patient.body.surface;
    std::vector<float> differences(surface.size());
    Region differing(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        if (!patient.by_point[point].empty() && !patient.mirrored[point].empty()) {
            differences[point] = difference(patient.by_point[point], patient.mirrored[point]);
            differing[point] = differences[point] > asymmetry_tolerance;
        }
    }
    const Region explained = near_faults(patient);
    for (const auto& patch : clusters_of(surface, differing)) {
        if (touches(explained, patch)) {
            for (const PointId point : patch) {
                differences[point] = 0;
            }
        }
    }
    return differences;
}

} // namespace

std::vector<Finding> find_asymmetry(const Patient& patient) {
    const Body& body = patient.body;
    const std::vector<float> differences = unexplained_differences(patient);
    Region left(body.surface.size());
    for (PointId point = 0; point < body.surface.size(); ++point) {
        left[point] = differences[point] > asymmetry_tolerance;
    }
    std::vector<Finding> findings;
    for (const auto& patch : clusters_of(body.surface, left)) {
        const std::vector<PointId> both =
            points_of(on_both_sides(body.symmetry, region_of(body.surface, patch)));
        const auto plain = std::count_if(both.begin(), both.end(), [&](PointId point) {
            return left[point] && differences[point] >= plain_difference;
        });
        if (static_cast<std::size_t>(plain) >= least_points) {
            findings.push_back(describe(patient, differences, both, true));
            for (const PointId point : both) {
                left[point] = false;
            }
        }
    }
    if (std::vector<PointId> faint = points_of(left); !faint.empty()) {
        findings.push_back(describe(patient, differences, std::move(faint), false));
    }
    return findings;
}

/// How far the skin is from where its twin's weights would take it.
Gauges asymmetry_gauges(const Suspect& suspect) {
    const Body& body = suspect.body;
    Gauges gauges;
    for (const PointId point : suspect.points) {
        gauges.add_site();
        if (const auto twin = body.symmetry.point_twin[point]) {
            gauges.add(body.surface.points[point], body.symmetry.reflected(suspect.row(*twin)),
                       suspect.row(point), 1 / visible_shift(body, point));
        }
    }
    return gauges;
}

} // namespace weightroom
