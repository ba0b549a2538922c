#include "engine/io/node_tree.h"

#include <algorithm>
#include <utility>

#include "engine/io/primitive.h"
#include "engine/io/read_steps.h"
#include "engine/io/spaces.h"

namespace weightroom {

NodeTree::NodeTree(tinygltf::Model& gltf) : gltf_(gltf), nodes_(read_nodes(gltf)) {}

Affine NodeTree::matrix(NodeId node) const {
    return local_matrix(nodes_[node]);
}

bool NodeTree::shows_something(NodeId node) const {
    const tinygltf::Node& held = gltf_.nodes[node];
    return held.mesh != absent || held.camera != absent || held.extensions.contains("KHR_lights_punctual");
}

void NodeTree::stage_with(const std::set<NodeId>& nodes) {
    for (tinygltf::Scene& scene : gltf_.scenes) {
        if (std::ranges::any_of(scene.nodes,
                                [&](int top) { return nodes.contains(static_cast<NodeId>(top)); })) {
            stages_.push_back(&scene);
        }
    }
}

NodeId NodeTree::add(const std::string& name) {
    nodes_.push_back({.name = name});
    gltf_.nodes.emplace_back().name = name;
    return static_cast<NodeId>(nodes_.size() - 1);
}

void NodeTree::rename(NodeId node, const std::string& name) {
    gltf_.nodes[node].name = nodes_[node].name = name;
}

void NodeTree::set_matrix(NodeId node, const Affine& matrix) {
    nodes_[node] = with_transform(nodes_[node], matrix);
    store_transform(gltf_.nodes[node], nodes_[node]);
}

void NodeTree::detach(NodeId node) {
    if (const auto above = std::exchange(nodes_[node].parent, std::nullopt)) {
        std::erase(gltf_.nodes[*above].children, static_cast<int>(node));
    }
    for (tinygltf::Scene& scene : gltf_.scenes) {
        std::erase(scene.nodes, static_cast<int>(node));
    }
}

void NodeTree::attach(NodeId node, std::optional<NodeId> parent) {
    detach(node);
    nodes_[node].parent = parent;
    if (parent) {
        gltf_.nodes[*parent].children.push_back(static_cast<int>(node));
        return;
    }
    for (tinygltf::Scene* scene : stages_) {
        scene->nodes.push_back(static_cast<int>(node));
    }
}

std::optional<NodeId> NodeTree::carry(NodeId node, const Affine& after, bool keyed) {
    const Affine whole = after * matrix(node);
    const Node held = with_transform({}, whole);
    if (!keyed && nearly_equal(whole, local_matrix(held), 0)) {
        set_matrix(node, whole);
        return std::nullopt;
    }
    const NodeId holder = add(nodes_[node].name + "_holder");
    set_matrix(holder, after);
    for (tinygltf::Scene& scene : gltf_.scenes) {
        std::ranges::replace(scene.nodes, static_cast<int>(node), static_cast<int>(holder));
    }
    if (parent(node)) {
        attach(holder, parent(node));
    }
    attach(node, holder);
    return holder;
}

} // namespace weightroom
