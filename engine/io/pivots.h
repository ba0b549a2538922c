#pragma once

// Giving a model's joints new places to turn about. A joint's node slides, without turning, and all that
// hangs from it slides back by as much, so nothing moves in the bind pose. Each `upright` here is the
// skeleton of the model's `upright_rig`, with some heads moved.

#include <map>

#include "engine/io/posing.h"

namespace weightroom {

struct PivotShifts {
    std::map<NodeId, Vec3> origins;      ///< Where a moved node's origin goes, in its old space.
    std::map<NodeId, Vec3> translations; ///< What to add to a node's translation, and to each key of it.
};

/// Empty when no head has moved.
PivotShifts pivot_shifts(const Model& model, const Skeleton& upright);

/// `world_skinning_matrices` of the model that `write_with_joints` would write.
std::vector<Affine> world_skinning_matrices(const Model& model, const Skeleton& upright,
                                            const ModelPose& pose);

/// `write_model`, with the joints where `upright` has them.
WriteReport write_with_joints(const Model& model, const Skeleton& upright, const std::filesystem::path& file);

} // namespace weightroom
