#pragma once

// The steps of `read_model`, in order. Each checks every index that it follows, and throws Unreadable.
// Only engine/io includes this.

#include "engine/io/source.h"

namespace weightroom {

std::vector<Node> read_nodes(const tinygltf::Model& gltf);

/// Merges all the skins into one skeleton of names, parents and heads. Also fills `model.joint_nodes`,
/// `model.placement` and `source.skins`.
void read_skeleton(GltfSource& source, Model& model);

/// Fills the rig's mesh and weights, `model.morph_targets` and `source.parts`.
void read_skin(GltfSource& source, Model& model);

std::vector<Clip> read_clips(const tinygltf::Model& gltf);

} // namespace weightroom
