// A pinch is skin near a joint where the share of weight that the joint carries changes too fast: when it
// turns, the whole turn has to be taken up in a strip much narrower than the limb is thick.

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/detectors.h"
#include "engine/diagnose/strain.h"
#include "engine/region.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Only skin this near to the joint can crease at it, in radii of its limb.
constexpr float near_radii = 2.5F;

/// The least area of a crease, in squared radii of the limb. Smaller spots are the ends of folds in the shape
/// itself, as in an armpit or the web of a thumb.
constexpr float least_area = 1.0F;

/// The strain at which a bend starts to be noticed, as a share of `crease_strain`.
constexpr float visible_share = 0.5F;

/// For each point near the joint, the most strain that a bend or a swing of it makes there.
std::vector<float> bend_strain(const Patient& patient, JointId joint) {
    const Surface& surface = patient.body.surface;
    const Joint& turned = patient.body.skeleton[joint];
    const float radius = patient.body.territory.radii[joint];
    const std::vector<bool> carried = carried_by(patient.body.skeleton, joint);
    std::vector<float> strain(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        const Vec3 arm = surface.points[point] - turned.head;
        if (length(arm) > near_radii * radius || patient.by_point[point].empty()) {
            continue;
        }
        float travel = 0;
        for (const Axis axis : {Axis::bend, Axis::swing}) {
            const Motion& motion = turned.motion(axis);
            const float degrees = std::min(std::max(motion.max_degrees, -motion.min_degrees), 90.0F);
            travel = std::max(travel, 2 * std::sin(to_radians(degrees) / 2) *
                                          std::min(length(cross(motion.axis, arm)), 1.5F * radius));
        }
        const float share = carried_share(patient.by_point[point], carried);
        for (const PointId next : surface.neighbours[point]) {
            const float edge = distance(surface.points[point], surface.points[next]);
            if (edge > 0 && !patient.by_point[next].empty()) {
                const float change = std::abs(share - carried_share(patient.by_point[next], carried));
                strain[point] = std::max(strain[point], change * travel / edge);
            }
        }
    }
    return strain;
}

/// A joint carries its children, so the end of a child's crease can shear under it too. That is one crease.
void drop_echoes(std::vector<Finding>& findings, const Body& body) {
    const std::vector<Finding> all = findings;
    std::erase_if(findings, [&](const Finding& echo) {
        return echo.severity == Severity::note && std::ranges::any_of(all, [&](const Finding& crease) {
                   const auto shared = [&](PointId point) {
                       return std::ranges::binary_search(crease.points, point);
                   };
                   return crease.severity == Severity::fault &&
                          body.skeleton[crease.joint].parent == echo.joint &&
                          2 * std::ranges::count_if(echo.points, shared) > std::ssize(echo.points);
               });
    });
}

} // namespace

std::vector<Finding> find_pinches(const Patient& patient) {
    const Body& body = patient.body;
    std::vector<Finding> findings;
    for (JointId joint = 0; joint < body.skeleton.size(); ++joint) {
        const std::vector<float> strain = bend_strain(patient, joint);
        Finding finding{.kind = FaultKind::pinch, .joint = joint};
        float peak = 0;
        for (PointId point = 0; point < body.surface.size(); ++point) {
            if (strain[point] >= crease_strain) {
                finding.points.push_back(point);
                peak = std::max(peak, strain[point]);
            }
        }
        if (finding.points.empty()) {
            continue;
        }
        const float radius = body.territory.radii[joint];
        const float area = area_of(body.surface, finding.points) / (radius * radius);
        finding.severity = area >= least_area ? Severity::fault : Severity::note;
        finding.rank = choose_worst_turn(finding, patient, std::array{joint});
        finding.why = fmt::format(
            "The weight passes to {} across too narrow a strip. When it bends, edges at {} are "
            "sheared by up to {:.1f} times their length.",
            body.skeleton[joint].name, vertices_counted(vertices_of(body.surface, finding.points).size()),
            peak);
        finding.fix = fmt::format("Smooth around {} to widen the blend.", body.skeleton[joint].name);
        findings.push_back(std::move(finding));
    }
    drop_echoes(findings, body);
    return findings;
}

float pinch_showing(const Finding& finding, const Body& body, const Weights& weights,
                    std::span<const Affine> matrices) {
    // The mean, because one edge beside some other fault would decide a maximum.
    float total = 0;
    for (const PointId point : finding.points) {
        total += strain_at(body.surface, weights, matrices, point);
    }
    return total / static_cast<float>(finding.points.size()) / (visible_share * crease_strain);
}

} // namespace weightroom
