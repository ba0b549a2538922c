#include <algorithm>
#include <limits>

#include "engine/io/accessor.h"
#include "engine/io/read_steps.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

/// `count` numbers, or none where the file leaves the property out.
std::vector<float> checked(const std::vector<double>& numbers, std::size_t count, std::size_t node) {
    const auto fits = [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); };
    if ((!numbers.empty() && numbers.size() != count) || !std::all_of(numbers.begin(), numbers.end(), fits)) {
        throw damaged(fmt::format("node {} has a malformed transform", node));
    }
    return {numbers.begin(), numbers.end()};
}

Node read_node(const tinygltf::Node& source, std::size_t index) {
    Node node{.name = source.name};
    if (const auto matrix = checked(source.matrix, 16, index); !matrix.empty()) {
        return with_transform(node, as_affine(matrix));
    }
    if (const auto t = checked(source.translation, 3, index); !t.empty()) {
        node.translation = {t[0], t[1], t[2]};
    }
    if (const auto r = checked(source.rotation, 4, index); !r.empty()) {
        node.rotation = unit_rotation({r[0], r[1], r[2], r[3]});
    }
    if (const auto s = checked(source.scale, 3, index); !s.empty()) {
        node.scale = {s[0], s[1], s[2]};
    }
    return node;
}

void refuse_cycles(const std::vector<Node>& nodes) {
    std::vector<std::optional<NodeId>> reached_from(nodes.size());
    for (NodeId start = 0; start < nodes.size(); ++start) {
        std::optional<NodeId> at = start;
        for (; at && !reached_from[*at]; at = nodes[*at].parent) {
            reached_from[*at] = start;
        }
        if (at && reached_from[*at] == start) {
            throw damaged(fmt::format("its nodes form a cycle: node {} is its own ancestor", *at));
        }
    }
}

} // namespace

std::vector<Node> read_nodes(const tinygltf::Model& gltf) {
    std::vector<Node> nodes;
    nodes.reserve(gltf.nodes.size());
    for (const tinygltf::Node& node : gltf.nodes) {
        nodes.push_back(read_node(node, nodes.size()));
    }
    for (NodeId parent = 0; parent < nodes.size(); ++parent) {
        for (const int index : gltf.nodes[parent].children) {
            Node& child = entry(nodes, index, "node");
            if (child.parent && child.parent != parent) {
                throw damaged(
                    fmt::format("node {} has two parents, so its nodes form a cycle or a web", index));
            }
            child.parent = parent;
        }
    }
    refuse_cycles(nodes);
    return nodes;
}

} // namespace weightroom
