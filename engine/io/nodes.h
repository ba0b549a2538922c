#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/math.h"

namespace weightroom {

using NodeId = std::uint32_t;

/// One entry of a file's tree: a joint, a mesh's holder, or just a transform. Nodes form no cycle.
struct Node {
    std::string name;
    std::optional<NodeId> parent;
    Vec3 translation;
    Quat rotation;
    Vec3 scale{1, 1, 1};
};

/// From the node's own space to its parent's.
Affine local_matrix(const Node& node);

/// The node with its transform set from a matrix. Shear, which glTF forbids, is lost.
Node with_transform(Node node, const Affine& matrix);

/// For each node, the matrix from its own space to the world.
std::vector<Affine> world_matrices(std::span<const Node> nodes);

} // namespace weightroom
