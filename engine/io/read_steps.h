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

/// Adds the mesh of a node that has no skin, in its own space, to the rig and morph targets of `holder`.
SourcePart read_unskinned(const GltfSource& source, NodeId node, Model& holder);

/// Throws unless a primitive has as many `entries` of `what` as it has vertices.
void expect_each_vertex(std::size_t entries, std::size_t vertices, std::string_view what);

std::vector<Clip> read_clips(const tinygltf::Model& gltf);

} // namespace weightroom
