#pragma once

#include <span>
#include <vector>

#include "engine/body.h"
#include "engine/diagnose/finding.h"

namespace weightroom {

/// The pinches, bleeds and unweighted patches in these weights, worst first.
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

/// The joint that is home to most of the points.
JointId commonest_home(const Body& body, std::span<const PointId> points);

} // namespace weightroom
