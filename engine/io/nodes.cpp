#include "engine/io/nodes.h"

#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// Shepperd's method: of the four ways to the quaternion, the one that divides by its largest component.
Quat rotation_of(Vec3 x, Vec3 y, Vec3 z) {
    if (x.x + y.y + z.z > 0) {
        return unit_rotation({y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x > y.y && x.x > z.z) {
        return unit_rotation({1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
    }
    if (y.y > z.z) {
        return unit_rotation({x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    }
    return unit_rotation({x.z + z.x, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

} // namespace

Quat unit_rotation(Quat rotation) {
    const float size = std::hypot(length({rotation.x, rotation.y, rotation.z}), rotation.w);
    return size > 0 ? Quat{rotation.x / size, rotation.y / size, rotation.z / size, rotation.w / size}
                    : Quat{};
}

Node with_transform(Node node, const Affine& matrix) {
    const float flip = mirrors(matrix) ? -1.0F : 1.0F;
    node.translation = matrix.origin;
    node.scale = {flip * length(matrix.x), length(matrix.y), length(matrix.z)};
    node.rotation = rotation_of(flip * normalized(matrix.x), normalized(matrix.y), normalized(matrix.z));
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
            const Affine local = compose(node.translation, node.rotation, node.scale);
            world[path.back()] = node.parent ? world[*node.parent] * local : local;
            known[path.back()] = true;
        }
    }
    return world;
}

} // namespace weightroom
