#pragma once

#include "engine/skeleton.h"
#include "engine/surface.h"

namespace weightroom {

/// The deforming joint whose bones are nearest to the place. Nothing when no joint deforms.
std::optional<JointId> nearest_deforming_joint(const Skeleton& skeleton, Vec3 place);

/// Gives each unweighted vertex weights that blend those around it, and changes no other. A part with no
/// weight at all follows the nearest weighted skin, or the nearest bones when there is none.
void fill_unweighted(Weights& weights, const Surface& surface, const Skeleton& skeleton);

/// Gives all copies of each point their mean weights, which mends a torn seam.
void weld_seam_weights(Weights& weights, const Surface& surface);

} // namespace weightroom
