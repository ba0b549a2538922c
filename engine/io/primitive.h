#pragma once

// Meshes and nodes into a glTF document. Only engine/io includes this.

#include <array>

#include "engine/io/source.h"

namespace weightroom {

/// Each list but the positions is empty, or has one entry for each vertex.
struct PlainPrimitive {
    Mesh mesh;
    std::vector<std::array<float, 2>> uvs; ///< From the top left, as in glTF.
    std::vector<std::array<float, 4>> colours;
    Weights weights; ///< By the slots of a skin.
    std::vector<std::vector<Vec3>> morph_offsets;
    int material = absent;
};

/// An accessor with the bounds that glTF asks of positions and of morph offsets.
int store_positions(tinygltf::Model& gltf, std::span<const Vec3> positions);

tinygltf::Primitive store_primitive(tinygltf::Model& gltf, const PlainPrimitive& plain);

/// How many sets of four the longest row needs; at least one.
std::size_t weight_sets_for(const Weights& rows);

/// Replaces the primitive's JOINTS and WEIGHTS with `sets` sets that hold the rows, in their order.
void store_weights(tinygltf::Model& gltf, tinygltf::Primitive& primitive, const Weights& rows,
                   std::size_t sets);

/// As a translation, a rotation and a scale, which a clip can key.
void store_transform(tinygltf::Node& written, const Node& node);

/// Makes these the document's nodes, in one scene.
void store_nodes(tinygltf::Model& gltf, const std::vector<Node>& nodes);

} // namespace weightroom
