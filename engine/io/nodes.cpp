#include "engine/io/nodes.h"

#include "engine/io/spaces.h"
#include "engine/turns.h"

namespace weightroom {

Affine local_matrix(const Node& node) {
    return compose(node.translation, node.rotation, node.scale);
}

Node with_transform(Node node, const Affine& matrix) {
    const float flip = mirrors(matrix) ? -1.0F : 1.0F;
    node.translation = matrix.origin;
    node.scale = {flip * length(matrix.x), length(matrix.y), length(matrix.z)};
    node.rotation = turn_in(matrix);
    return node;
}

std::vector<Affine> world_matrices(std::span<const Node> nodes) {
    std::vector<Affine> world(nodes.size());
    std::vector<bool> known(nodes.size());
    std::vector<NodeId> path;
    for (NodeId start = 0; start < nodes.size(); ++start) {
        for (std::optional<NodeId> at = start; at && !known[*at]; at = nodes[*at].parent) {
            path.push_back(*at);
        }
        for (; !path.empty(); path.pop_back()) {
            const Node& node = nodes[path.back()];
            const Affine local = local_matrix(node);
            world[path.back()] = node.parent ? world[*node.parent] * local : local;
            known[path.back()] = true;
        }
    }
    return world;
}

} // namespace weightroom
