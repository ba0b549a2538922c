#include "engine/diagnose/detectors.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "engine/text.h"

namespace weightroom {
namespace {

float choose_worst_turn(Finding& finding, const Patient& patient, const Showing& showing,
                        std::span<const JointId> joints) {
    // A learner tries the nearest joint's main motion first, so any other must be clearly worse to be named.
    constexpr float other_axis_handicap = 0.6F;
    constexpr float other_joint_handicap = 0.6F;
    constexpr float tie_ratio = 1.001F; // Scores within this tie, and the earlier turn is kept.
    const Skeleton& skeleton = patient.body.skeleton;
    std::vector<Turn> turns;
    PoseTable poses(skeleton.size());
    for (const JointId joint : joints) {
        for (const Turn& turn : turns_of(skeleton, joint)) {
            turns.push_back(turn);
            poses.add(skinning_matrices(skeleton, pose_of(turn)));
        }
    }
    const std::vector<float> shown = showing.in(poses, *patient.examination.backend);
    finding.worst = {finding.joint};
    float best_score = 0;
    float best = 0;
    for (std::size_t at = 0; at < turns.size(); ++at) {
        const float score = shown[at] * (turns[at].axis == Axis::bend ? 1 : other_axis_handicap) *
                            (turns[at].joint == joints.front() ? 1 : other_joint_handicap);
        if (score > best_score * tie_ratio) {
            best_score = score;
            best = shown[at];
            finding.worst = turns[at];
        }
    }
    return best;
}

Bounds padded_bounds(const Surface& surface, std::span<const PointId> points) {
    // Of the model's size: half the gap between a sleeve and an arm.
    constexpr float least_pad_share = 0.008F;
    std::vector<Vec3> places;
    float edge = 0;
    for (const PointId point : points) {
        places.push_back(surface.points[point]);
        for (const PointId next : surface.neighbours[point]) {
            edge = std::max(edge, distance(surface.points[point], surface.points[next]));
        }
    }
    const Bounds box = bounds_of(places);
    const float pad = std::clamp(std::max(edge / 2, box.diagonal() / 4), least_pad_share * surface.extent,
                                 3 * least_pad_share * surface.extent);
    return {box.low - Vec3{pad, pad, pad}, box.high + Vec3{pad, pad, pad}};
}

} // namespace

float choose_worst_pose(Finding& finding, const Patient& patient, std::span<const JointId> joints) {
    // One turn is easier to read than a whole pose, so a clip must be clearly worse to be named.
    constexpr float clip_handicap = 0.8F;
    const Showing showing(finding, patient.body, patient.weights);
    const float turned = choose_worst_turn(finding, patient, showing, joints);
    const std::vector<float> played = showing.in(patient.moment_poses, *patient.examination.backend);
    const auto worst = std::ranges::max_element(played);
    if (worst == played.end() || *worst * clip_handicap <= turned) {
        return turned;
    }
    finding.moment = patient.moments[static_cast<std::size_t>(worst - played.begin())].playhead;
    return *worst;
}

std::vector<JointId> strongest_joints(const Patient& patient, std::span<const PointId> points) {
    constexpr std::size_t most = 6;
    Influences total;
    for (const PointId point : points) {
        add_scaled(total, point_weights(patient.body.surface, patient.weights, point), 1);
    }
    std::stable_sort(total.begin(), total.end(),
                     [](Influence a, Influence b) { return a.weight > b.weight; });
    std::vector<JointId> joints(std::min(total.size(), most));
    for (std::size_t at = 0; at < joints.size(); ++at) {
        joints[at] = total[at].joint;
    }
    return joints;
}

std::vector<Finding> for_each_joint(const Patient& patient,
                                    const std::function<std::vector<Finding>(JointId)>& find) {
    std::vector<std::vector<Finding>> by_joint(patient.body.skeleton.size());
    const float done = patient.task.share();
    tbb::parallel_for(std::size_t{0}, by_joint.size(), [&](std::size_t joint) {
        patient.task.report(done);
        by_joint[joint] = find(static_cast<JointId>(joint));
    });
    std::vector<Finding> findings;
    for (std::vector<Finding>& found : by_joint) {
        std::move(found.begin(), found.end(), std::back_inserter(findings));
    }
    return findings;
}

std::vector<std::vector<PointId>> clusters_of(const Surface& surface, const Region& region) {
    const std::vector<std::vector<PointId>> patches = patches_of(surface, region);
    std::vector<Bounds> boxes(patches.size());
    std::transform(patches.begin(), patches.end(), boxes.begin(),
                   [&](const auto& patch) { return padded_bounds(surface, patch); });
    std::vector<std::size_t> left(patches.size());
    std::iota(left.rbegin(), left.rend(), 0);
    std::vector<std::vector<PointId>> clusters;
    while (!left.empty()) {
        std::vector<std::size_t> members{left.back()};
        left.pop_back();
        std::vector<PointId>& cluster = clusters.emplace_back();
        for (std::size_t at = 0; at < members.size(); ++at) {
            const std::size_t member = members[at];
            cluster.insert(cluster.end(), patches[member].begin(), patches[member].end());
            const auto near = std::stable_partition(left.begin(), left.end(), [&](std::size_t other) {
                return !boxes[member].meets(boxes[other]);
            });
            members.insert(members.end(), near, left.end());
            left.erase(near, left.end());
        }
        std::sort(cluster.begin(), cluster.end());
    }
    return clusters;
}

Region on_both_sides(const Symmetry& symmetry, Region region) {
    for (const PointId point : points_of(region)) {
        region[symmetry.point_twin[point].value_or(point)] = true;
    }
    return region;
}

Region near_faults(const Patient& patient) {
    constexpr float margin_share = 0.003F; // Of the model's size, and at least one edge.
    const Surface& surface = patient.body.surface;
    Region region(surface.size());
    for (const Finding& finding : patient.found) {
        for (const PointId point :
             finding.severity == Severity::fault ? std::span(finding.points) : std::span<const PointId>()) {
            region[point] = true;
        }
    }
    return grown(surface, on_both_sides(patient.body.symmetry, std::move(region)),
                 margin_share * surface.extent);
}

bool touches(const Region& region, std::span<const PointId> points) {
    return std::any_of(points.begin(), points.end(), [&](PointId point) { return region[point]; });
}

std::string vertices_counted(const Surface& surface, std::span<const PointId> points) {
    return vertices_counted(vertices_of(surface, points).size());
}

std::string length_in_words(const Surface& surface, float length) {
    const float percent = 100 * length / surface.extent;
    return fmt::format("{:.{}f}% of the model's size", percent, percent < 0.1F ? 2 : percent < 10 ? 1 : 0);
}

std::string joint_in_words(const Skeleton& skeleton, JointId joint) {
    const std::string& name = skeleton[joint].name;
    const bool alone = std::count_if(skeleton.joints.begin(), skeleton.joints.end(),
                                     [&](const Joint& other) { return other.name == name; }) == 1;
    return name.empty() ? fmt::format("joint {}", joint)
           : alone      ? name
                        : fmt::format("{} (joint {})", name, joint);
}

} // namespace weightroom
