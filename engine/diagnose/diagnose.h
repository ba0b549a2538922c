#pragma once

#include <span>
#include <vector>

#include "engine/body.h"
#include "engine/diagnose/finding.h"
#include "engine/skin/backend.h"

namespace weightroom {

struct Model;

struct Examination {
    int limit = 4; ///< The most influences that a vertex may have.
    /// If given, its clips are played too. The body is `make_body` of its `upright_rig`.
    const Model* model = nullptr;
    Backend* backend = &cpu_backend(); ///< Sweeps the poses. The findings are the same on any.
};

/// Every finding of every kind: faults before notes, and then worst first. The same input always gives the
/// same list. Throws Cancelled.
std::vector<Finding> diagnose(const Body& body, const Weights& weights, const Examination& examination,
                              Task& task);

/// Only the pinches, bleeds and unweighted patches, with no clip and each side judged alone: what a learner
/// hunts in a pose.
std::vector<Finding> diagnose(const Body& body, const Weights& weights);

/// How plainly a pose shows the finding under these weights, which need not be the ones that it was found in.
/// 0 at rest or once mended; from 1 up the eye can see it.
float showing(const Finding& finding, const Body& body, const Weights& weights,
              std::span<const Affine> matrices);

/// The least that skin here must stray for the eye to catch it: a tenth of the radius of the limb that it is
/// on, and about a pixel when the whole model is in view.
float visible_shift(const Body& body, PointId point);

/// Whether most of the finding lies outside all the known findings of its kind and joint.
bool is_new(const Finding& finding, std::span<const Finding> known);

/// The joint's name, with its number where the name would not tell it from another.
std::string joint_in_words(const Skeleton& skeleton, JointId joint);

/// The joint that is home to most of the points.
JointId commonest_home(const Body& body, std::span<const PointId> points);

} // namespace weightroom
