#include "engine/io/clip_matrices.h"

#include "engine/io/pivots.h"
#include "engine/io/posing.h"

namespace weightroom {

std::vector<Affine> in_upright_space(const Model& model, std::vector<Affine> matrices) {
    const Affine from_world = model.upright * inverse(model.placement);
    const Affine to_bind = inverse(model.upright);
    for (Affine& matrix : matrices) {
        matrix = from_world * matrix * to_bind;
    }
    return matrices;
}

std::vector<Affine> clip_matrices(const Model& model, const Skeleton& skeleton, Playhead playhead,
                                  const Pose& pose) {
    const ModelPose moment{.clip = playhead.clip, .seconds = playhead.seconds, .motions = pose};
    return in_upright_space(model, world_skinning_matrices(model, skeleton, moment));
}

} // namespace weightroom
