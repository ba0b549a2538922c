#include "engine/diagnose/diagnose.h"

#include <algorithm>

#include "engine/diagnose/detectors.h"
#include "engine/edit/tidy.h"

namespace weightroom {
namespace {

struct Detector {
    FaultKind kind;
    decltype(&find_pinches) find;
    decltype(&pinch_showing) showing;
};

constexpr std::array detectors{
    Detector{FaultKind::pinch, find_pinches, pinch_showing},
    Detector{FaultKind::bleed, find_bleeds, bleed_showing},
    Detector{FaultKind::unweighted, find_unweighted, unweighted_showing},
};

} // namespace

std::vector<Finding> diagnose(const Body& body, const Weights& weights) {
    Weights by_point = welded_weights(body.surface, weights);
    normalize_weights(by_point);
    std::vector<Finding> findings;
    for (const Detector& detector : detectors) {
        std::vector<Finding> found = detector.find({body, weights, by_point});
        std::move(found.begin(), found.end(), std::back_inserter(findings));
    }
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return a.severity != b.severity ? a.severity == Severity::fault : a.rank > b.rank;
    });
    return findings;
}

float showing(const Finding& finding, const Body& body, const Weights& weights,
              std::span<const Affine> matrices) {
    for (const Detector& detector : detectors) {
        if (detector.kind == finding.kind) {
            return detector.showing(finding, body, weights, matrices);
        }
    }
    return 0;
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

float choose_worst_turn(Finding& finding, const Patient& patient, std::span<const JointId> joints) {
    // A learner tries the nearest joint's main motion first, so any other must be clearly worse to be named.
    constexpr float other_axis_handicap = 0.6F;
    constexpr float other_joint_handicap = 0.6F;
    const Skeleton& skeleton = patient.body.skeleton;
    finding.worst = {finding.joint};
    float best_score = 0;
    float best = 0;
    for (const JointId joint : joints) {
        for (const Axis axis : all_axes) {
            const Motion& motion = skeleton[joint].motion(axis);
            for (const float degrees : {motion.max_degrees, motion.min_degrees}) {
                const Turn turn{joint, axis, degrees};
                const float shown = degrees == 0 ? 0
                                                 : showing(finding, patient.body, patient.weights,
                                                           skinning_matrices(skeleton, pose_of(turn)));
                const float score = shown * (axis == Axis::bend ? 1 : other_axis_handicap) *
                                    (joint == joints.front() ? 1 : other_joint_handicap);
                if (score > best_score * 1.001F) {
                    best_score = score;
                    best = shown;
                    finding.worst = turn;
                }
            }
        }
    }
    return best;
}

std::vector<JointId> joint_and_ancestors(const Skeleton& skeleton, JointId joint, std::size_t count) {
    std::vector<JointId> joints{joint};
    for (auto above = skeleton[joint].parent; above && joints.size() < count;
         above = skeleton[*above].parent) {
        joints.push_back(*above);
    }
    return joints;
}

JointId commonest_home(const Body& body, std::span<const PointId> points) {
    std::vector<int> votes(body.skeleton.size());
    for (const PointId point : points) {
        ++votes[body.territory.home(point)];
    }
    return static_cast<JointId>(std::max_element(votes.begin(), votes.end()) - votes.begin());
}

} // namespace weightroom
