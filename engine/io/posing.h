#pragma once

// Posing a model as a glTF runtime does: through its node tree, in the world.

#include <optional>
#include <vector>

#include "engine/io/model.h"
#include "engine/pose.h"

namespace weightroom {

/// A turn of a joint's node about one of its own axes, after whatever rotation it already has.
struct LocalTurn {
    JointId joint = 0;
    Vec3 axis{1, 0, 0};
    float degrees = 0;
};

/// A default ModelPose is the file's own node transforms.
struct ModelPose {
    std::optional<std::size_t> clip;
    float seconds = 0;
    std::vector<LocalTurn> local_turns; ///< Applied in order, after the clip.
    Pose motions;                       ///< Applied last, along the joints' motions, whatever their ranges.
};

/// The model's nodes under the clip and the local turns. Motions move no node.
std::vector<Node> posed_nodes(const Model& model, const ModelPose& pose);

/// For each target, how far its weight at that moment of the clip is from its default.
std::vector<float> morph_amounts(std::span<const MorphTarget> targets, const Clip& clip, float seconds);

/// The model's targets as a back end takes them, for its mesh after that transform.
std::vector<Morph> morphs_of(const Model& model, const Affine& transform = {});

/// Adds so much of each target to a mesh's positions.
void apply_morphs(std::span<const MorphTarget> targets, std::span<const float> amounts,
                  std::span<Vec3> positions);
/// Moves a mesh's positions from its targets' default weights to those of a moment in a clip.
void apply_morphs(std::span<const MorphTarget> targets, const Clip& clip, float seconds,
                  std::span<Vec3> positions);

/// For each joint, the matrix from bind space to the world.
std::vector<Affine> world_skinning_matrices(const Model& model, const ModelPose& pose = {});

/// The skin in the world, with the clip's blend shapes applied.
PosedMesh pose_model(const Model& model, const ModelPose& pose, Backend& backend, SkinMethod method,
                     WeightUse use);

} // namespace weightroom
