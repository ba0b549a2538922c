#pragma once

// A file's own poses, for a body that stands in upright space.

#include "engine/io/model.h"
#include "engine/io/playhead.h"
#include "engine/pose.h"

namespace weightroom {

/// What `world_skinning_matrices` gave, made to start from the upright bind pose and end in upright space.
std::vector<Affine> in_upright_space(const Model& model, std::vector<Affine> matrices);

/// For each joint: from the upright bind pose to this moment of the clip, with `pose` on top of it.
std::vector<Affine> clip_matrices(const Model& model, const Skeleton& skeleton, Playhead playhead,
                                  const Pose& pose);

} // namespace weightroom
