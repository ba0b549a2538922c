#include "engine/diagnose/diagnose.h"

#include <algorithm>

#include "engine/diagnose/bleed.h"
#include "engine/edit/tidy.h"

namespace weightroom {
namespace {

struct Detector {
    FaultKind kind;
    decltype(&find_pinches) find;
    decltype(&pinch_gauges) gauges;
    bool hunted = false; ///< Whether a lesson's learner looks for it in a pose.
    bool masks = false;  ///< Whether the weights under such a fault are too wrong to judge for anything else.
};

/// Causes come before what they cause: a bleed has a sharp edge, and any fault on one side is an asymmetry.
constexpr std::array detectors{
    Detector{FaultKind::unweighted, find_unweighted, unweighted_gauges, true, true},
    Detector{FaultKind::torn_seam, find_torn_seams, tear_gauges, false, true},
    Detector{FaultKind::bleed, find_bleeds, bleed_gauges, true, true},
    Detector{FaultKind::pinch, find_pinches, pinch_gauges, true},
    Detector{FaultKind::volume_loss, find_volume_loss, nullptr},
    Detector{FaultKind::bleed, find_spills, bleed_gauges},
    Detector{FaultKind::asymmetric, find_asymmetry, asymmetry_gauges},
    Detector{FaultKind::too_many_influences, find_extra_influences, extra_influences_gauges},
    Detector{FaultKind::not_normalized, find_bad_sums, bad_sums_gauges},
};

Weights mirrored_weights(const Symmetry& symmetry, const Weights& by_point) {
    Weights mirrored(by_point.size());
    for_each_item(by_point.size(), [&](PointId point) {
        const auto twin = symmetry.point_twin[point];
        const auto paired = [&](Influence influence) {
            return symmetry.joint_twin[influence.joint].has_value();
        };
        if (twin && std::all_of(by_point[*twin].begin(), by_point[*twin].end(), paired)) {
            mirrored[point] = symmetry.reflected(by_point[*twin]);
        }
    });
    return mirrored;
}

/// Judged on the skin where each joint is strong, by the share of its weight there that the other side has
/// too.
std::vector<bool> mostly_mirrored(const Patient& patient) {
    constexpr float least_agreement = 0.6F;
    std::vector<float> balance(patient.body.skeleton.size());
    for (PointId point = 0; point < patient.by_point.size(); ++point) {
        const Influences& mirrored = patient.mirrored[point];
        for (const auto [joint, weight] : patient.by_point[point]) {
            balance[joint] +=
                mirrored.empty()
                    ? 0
                    : weight * (std::min(weight, weight_of(mirrored, joint)) - least_agreement * weight);
        }
    }
    std::vector<bool> agreed(balance.size());
    std::transform(balance.begin(), balance.end(), agreed.begin(), [](float sum) { return sum >= 0; });
    return agreed;
}

/// The fault's points, and for a bleed the fringe where its weight goes on falling.
std::vector<PointId> with_fringe(const Patient& patient, const Finding& fault) {
    std::vector<PointId> points = fault.points;
    Region taken = region_of(patient.body.surface, points);
    for (std::size_t at = 0; fault.kind == FaultKind::bleed && at < points.size(); ++at) {
        const float level = weight_of(patient.by_point[points[at]], fault.joint);
        for (const PointId next : patient.body.surface.neighbours[points[at]]) {
            if (const float weight = weight_of(patient.by_point[next], fault.joint);
                !taken[next] && weight >= fringe_weight && weight < level) {
                taken[next] = true;
                points.push_back(next);
            }
        }
    }
    return points;
}

void mask(Patient& patient, const Finding& fault) {
    for (const PointId point : with_fringe(patient, fault)) {
        patient.by_point[point].clear();
        if (const auto twin = patient.body.symmetry.point_twin[point]) {
            patient.mirrored[*twin].clear();
        }
    }
}

/// A crease, a slack blend or a spill leaves crumbs and tails of weight, which the search for bleeds met
/// before it.
void drop_side_effects(std::vector<Finding>& findings, const Patient& patient) {
    const auto explains = [&](const Finding& cause, const Finding& bleed) {
        const bool slack =
            cause.kind == FaultKind::volume_loss && patient.kinship.steps(cause.joint, bleed.joint) <= 1;
        const bool crumb = bleed.severity == Severity::note &&
                           (cause.kind == FaultKind::pinch ||
                            (cause.kind == FaultKind::bleed && cause.joint == bleed.joint));
        if (cause.severity != Severity::fault || !(slack || crumb)) {
            return false;
        }
        const Surface& surface = patient.body.surface;
        const Region near =
            grown(surface, region_of(surface, cause.points), patient.body.territory.radii[cause.joint]);
        return touches(near, bleed.points);
    };
    const std::vector<Finding> all = findings;
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.kind == FaultKind::bleed &&
               std::any_of(all.begin(), all.end(),
                           [&](const Finding& cause) { return explains(cause, finding); });
    });
}

std::vector<Finding> examine(const Body& body, const Weights& weights, const Examination& examination,
                             Task& task, bool only_hunted) {
    task.report(0);
    Patient patient{body, weights, task, examination, Kinship(body.skeleton)};
    if (examination.model != nullptr) {
        patient.moments = moments_of(*examination.model);
    }
    for (const Moment& moment : patient.moments) {
        patient.moment_poses.add(moment.matrices);
    }
    patient.by_point = welded_weights(body.surface, weights);
    normalize_weights(patient.by_point);
    patient.mirrored = mirrored_weights(body.symmetry, patient.by_point);
    // A learner mends one side at a time, so meanwhile neither may bear witness against the other.
    patient.witnessed = only_hunted ? std::vector<bool>(body.skeleton.size()) : mostly_mirrored(patient);
    float done = 0;
    for (const Detector& detector : detectors) {
        task.report(++done / (detectors.size() + 1));
        for (Finding& finding :
             detector.hunted || !only_hunted ? detector.find(patient) : std::vector<Finding>()) {
            if (detector.masks && finding.severity == Severity::fault) {
                mask(patient, finding);
            }
            patient.found.push_back(std::move(finding));
        }
    }
    std::vector<Finding> findings = std::move(patient.found);
    drop_side_effects(findings, patient);
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return a.severity != b.severity ? a.severity == Severity::fault : a.rank > b.rank;
    });
    task.report(1);
    return findings;
}

} // namespace

std::vector<Finding> diagnose(const Body& body, const Weights& weights, const Examination& examination,
                              Task& task) {
    return examine(body, weights, examination, task, false);
}

std::vector<Finding> diagnose(const Body& body, const Weights& weights) {
    Task task;
    return examine(body, weights, {}, task, true);
}

// A pinch is judged by the mean, because one edge beside some other fault would decide a maximum.
Showing::Showing(const Finding& finding, const Body& body, const Weights& weights)
    : gauges_(std::ranges::find(detectors, finding.kind, &Detector::kind)
                  ->gauges({body, weights, finding.joint, finding.points})),
      by_mean_(finding.kind == FaultKind::pinch) {}

std::vector<float> Showing::in(const PoseTable& poses, Backend& backend) const {
    std::vector<float> shown;
    for (const auto [most, total] : backend.sweep(gauges_, poses)) {
        const float reading = by_mean_ ? total / static_cast<float>(gauges_.sites().size()) : most;
        shown.push_back(std::isfinite(reading) ? reading : 0);
    }
    return shown;
}

float showing(const Finding& finding, const Body& body, const Weights& weights,
              std::span<const Affine> matrices) {
    if (finding.kind == FaultKind::volume_loss) {
        return volume_showing({body, weights, finding.joint, finding.points}, matrices);
    }
    PoseTable pose(body.skeleton.size());
    pose.add(matrices);
    return Showing(finding, body, weights).in(pose, cpu_backend()).front();
}

bool is_new(const Finding& finding, std::span<const Finding> known) {
    const auto old = std::count_if(finding.points.begin(), finding.points.end(), [&](PointId point) {
        return std::any_of(known.begin(), known.end(), [&](const Finding& other) {
            return other.kind == finding.kind &&
                   (other.joint == finding.joint || other.kind == FaultKind::unweighted) &&
                   std::binary_search(other.points.begin(), other.points.end(), point);
        });
    });
    return 2 * old < std::ssize(finding.points);
}

float visible_shift(const Body& body, PointId point) {
    return std::max(0.1F * body.territory.radii[body.territory.home(point)], 0.002F * body.surface.extent);
}

JointId commonest_home(const Body& body, std::span<const PointId> points) {
    std::vector<int> votes(body.skeleton.size());
    for (const PointId point : points) {
        ++votes[body.territory.home(point)];
    }
    return static_cast<JointId>(std::max_element(votes.begin(), votes.end()) - votes.begin());
}

} // namespace weightroom
