#pragma once

// Only engine/io includes this.

#include <set>

#include "engine/io/source.h"

namespace weightroom {

/// Rearranges a document's nodes, and keeps its lists of children and its scenes in step. No node changes its
/// number. The document outlives this.
class NodeTree {
public:
    explicit NodeTree(tinygltf::Model& gltf);

    const std::vector<Node>& nodes() const { return nodes_; }
    std::optional<NodeId> parent(NodeId node) const { return nodes_[node].parent; }
    /// From the node's own space to its parent's.
    Affine matrix(NodeId node) const;
    /// Whether it has a mesh, a camera or a light.
    bool shows_something(NodeId node) const;

    /// The scenes that have any of these at their top are the ones that `attach` adds to.
    void stage_with(const std::set<NodeId>& nodes);

    /// It has no parent, and is in no scene.
    NodeId add(const std::string& name);
    void rename(NodeId node, const std::string& name);
    void set_matrix(NodeId node, const Affine& matrix);
    void detach(NodeId node);
    /// With no parent, it goes to the top of the staged scenes.
    void attach(NodeId node, std::optional<NodeId> parent);

    /// Applies a matrix after the node's own. Keys would overrule that, and a node cannot hold shear. In
    /// those cases a new node takes this one's place and holds it, and is returned.
    std::optional<NodeId> carry(NodeId node, const Affine& after, bool keyed);

private:
    tinygltf::Model& gltf_;
    std::vector<Node> nodes_;
    std::vector<tinygltf::Scene*> stages_;
};

} // namespace weightroom
