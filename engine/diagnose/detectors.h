#pragma once

// Each kind of fault is two functions, and one line of the table in diagnose.cpp. One finds it; the other
// says how plainly a pose shows it.

#include <functional>
#include <span>

#include "engine/diagnose/diagnose.h"
#include "engine/diagnose/sweep.h"
#include "engine/region.h"
#include "engine/rig/kinship.h"
#include "engine/skin/gauges.h"

namespace weightroom {

/// What a detector looks at.
struct Patient {
    const Body& body;
    const Weights& weights; ///< For each vertex, as given.
    Task& task;
    Examination examination;
    Kinship kinship;
    std::vector<Moment> moments;
    PoseTable moment_poses{body.skeleton.size()};
    /// For each point, normalised. A row is empty where an earlier fault accounts for it, so that no later
    /// detector reports that fault again.
    Weights by_point;
    /// For each point, what the other side of the body has there. A row is empty where that says nothing, as
    /// where the point has no twin.
    Weights mirrored;
    /// For each joint, whether the two sides agree about it well enough for one to bear witness against the
    /// other.
    std::vector<bool> witnessed;
    std::vector<Finding> found; ///< By the earlier detectors.
};

std::vector<Finding> find_unweighted(const Patient& patient);
std::vector<Finding> find_torn_seams(const Patient& patient);
std::vector<Finding> find_bleeds(const Patient& patient);
std::vector<Finding> find_pinches(const Patient& patient);
std::vector<Finding> find_volume_loss(const Patient& patient);
std::vector<Finding> find_spills(const Patient& patient);
std::vector<Finding> find_asymmetry(const Patient& patient);
std::vector<Finding> find_extra_influences(const Patient& patient);
std::vector<Finding> find_bad_sums(const Patient& patient);

/// Some points of a finding, under some weights.
struct Suspect {
    const Body& body;
    const Weights& weights;
    JointId joint = 0;
    std::span<const PointId> points;

    const Influences& row(PointId point) const { return weights[body.surface.copies[point].front()]; }
};

// A site for each point, which reads 1 in a pose where the eye begins to see the fault.
Gauges unweighted_gauges(const Suspect& suspect);
Gauges tear_gauges(const Suspect& suspect);
Gauges bleed_gauges(const Suspect& suspect);
Gauges pinch_gauges(const Suspect& suspect);
Gauges asymmetry_gauges(const Suspect& suspect);
Gauges extra_influences_gauges(const Suspect& suspect);
Gauges bad_sums_gauges(const Suspect& suspect);

/// Lost thickness is no distance, so it has no gauges, and the joint's own turn says which pose is worst.
float volume_showing(const Suspect& suspect, std::span<const Affine> matrices);

/// A finding's gauges, ready for any number of poses.
class Showing {
public:
    /// The finding is of any kind but volume loss.
    Showing(const Finding& finding, const Body& body, const Weights& weights);
    /// `showing` in each pose.
    std::vector<float> in(const PoseTable& poses, Backend& backend) const;

private:
    Gauges gauges_;
    bool by_mean_;
};

/// Tries the ends of every range of these joints, and the clips, and gives the finding the pose that shows it
/// most. Returns how much that is.
float choose_worst_pose(Finding& finding, const Patient& patient, std::span<const JointId> joints);

/// The matrices of the pose that `choose_worst_pose` chose.
inline std::vector<Affine> worst_matrices(const Finding& finding, const Patient& patient) {
    return worst_matrices(finding, patient.body.skeleton, patient.examination.model);
}

/// The joints with most weight on the points, strongest first, and a few at most.
std::vector<JointId> strongest_joints(const Patient& patient, std::span<const PointId> points);

/// Runs `find` for every joint, side by side, and lists what it finds in order of joint.
std::vector<Finding> for_each_joint(const Patient& patient,
                                    const std::function<std::vector<Finding>(JointId)>& find);

/// The region's patches, with those joined that lie close together, as on two layers of clothing.
std::vector<std::vector<PointId>> clusters_of(const Surface& surface, const Region& region);

/// The region with each point's twin.
Region on_both_sides(const Symmetry& symmetry, Region region);

/// The points of the faults found so far, their twins, and those next to either.
Region near_faults(const Patient& patient);

bool touches(const Region& region, std::span<const PointId> points);

/// "12 vertices", for the copies of these points.
std::string vertices_counted(const Surface& surface, std::span<const PointId> points);

/// "4 % of the model's size".
std::string length_in_words(const Surface& surface, float length);

} // namespace weightroom
