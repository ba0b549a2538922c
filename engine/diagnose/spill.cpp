// A spill is a bleed that joins on to its joint's own slope, so that it makes no island. Only the other side
// of the body gives it away.

#include <algorithm>

#include "engine/diagnose/bleed.h"

namespace weightroom {
namespace {

float gain_at(const Patient& patient, PointId point, JointId joint) {
    const bool known = !patient.by_point[point].empty() && !patient.mirrored[point].empty();
    return known ? weight_of(patient.by_point[point], joint) - weight_of(patient.mirrored[point], joint) : 0;
}

/// Smoothing one side also puts weight where the other has none, but it takes as much from the skin next to
/// it. Sliding a blend along adds most where there was plenty. A spill does neither.
bool only_adds(const Patient& patient, JointId joint, std::span<const PointId> points) {
    constexpr float most_loss = 0.25F;  // Of the gain.
    constexpr float least_peak = 0.75F; // Of the greatest gain around it.
    const Body& body = patient.body;
    const Region patch = region_of(body.surface, points);
    const auto side = [&](PointId point) { return body.symmetry.side(body.surface.points[point]); };
    float gain = 0;
    float loss = 0;
    float inner_peak = 0;
    float peak = 0;
    for (const PointId point :
         points_of(grown(body.surface, grown(body.surface, patch, body.territory.radii[joint]),
                         body.territory.radii[joint]))) {
        const float change = gain_at(patient, point, joint);
        // A joint on the centre line lacks on one side just what it has spilt on the other.
        const bool echo = body.symmetry.joint_twin[joint] == joint && side(point) * side(points.front()) < 0;
        (change > 0 ? gain : loss) += echo ? 0 : std::abs(change) * body.surface.areas[point];
        peak = std::max(peak, change);
        inner_peak = std::max(inner_peak, patch[point] ? change : 0);
    }
    return inner_peak >= std::max(witnessed_weight, least_peak * peak) && loss <= most_loss * gain;
}

/// A blend that is wider on one side of the body runs round the limb, and the joint's main hill is no spill
/// wherever it lies.
bool is_a_patch(const Patient& patient, JointId joint, std::span<const PointId> points) {
    constexpr float least_facing = 0.8F; // The length of the mean normal of a third of a ring.
    const Surface& surface = patient.body.surface;
    float spilt = 0;
    Vec3 facing;
    for (const PointId point : points) {
        spilt += weight_of(patient.by_point[point], joint) * surface.areas[point];
        facing += surface.normals[point] * surface.areas[point];
    }
    float all = 0;
    for (PointId point = 0; point < surface.size(); ++point) {
        all += weight_of(patient.by_point[point], joint) * surface.areas[point];
    }
    const bool family = patient.kinship.steps(joint, host_of(patient, points, joint)) <= 1;
    return 2 * spilt < all && (!family || length(facing) >= least_facing * area_of(surface, points));
}

} // namespace

std::vector<Finding> find_spills(const Patient& patient) {
    const Surface& surface = patient.body.surface;
    const Region explained = near_faults(patient);
    return for_each_joint(patient, [&](JointId joint) {
        Region spilt(surface.size());
        for (PointId point = 0; point < surface.size(); ++point) {
            spilt[point] = weight_of(patient.by_point[point], joint) >= fringe_weight &&
                           unmatched_weight(patient, point, joint) >= fringe_weight;
        }
        std::vector<Finding> findings;
        for (auto& patch : clusters_of(surface, spilt)) {
            const auto known =
                std::count_if(patch.begin(), patch.end(), [&](PointId point) { return explained[point]; });
            if (4 * known < std::ssize(patch) && only_adds(patient, joint, patch) &&
                is_a_patch(patient, joint, patch)) {
                findings.push_back(describe_bleed(patient, joint, std::move(patch)));
            }
        }
        std::erase_if(findings, [](const Finding& finding) { return finding.rank < 1; });
        return findings;
    });
}

} // namespace weightroom
