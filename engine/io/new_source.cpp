#include "engine/io/primitive.h"

namespace weightroom {

GltfSource source_for(const Model& model) {
    GltfSource source;
    tinygltf::Model& gltf = source.gltf;
    std::vector<Node> nodes = model.nodes;
    const auto holder = static_cast<NodeId>(nodes.size());
    nodes.push_back({.name = "Skin"});
    store_nodes(gltf, nodes);
    gltf.nodes[holder].mesh = 0;
    gltf.meshes.emplace_back().name = "Skin";
    gltf.meshes.back().primitives.push_back(store_primitive(gltf, {.mesh = model.rig.mesh}));
    source.parts.push_back(
        {.node = holder, .primitives = {{.vertex_count = model.rig.mesh.positions.size()}}});
    source.json = json_of(gltf);
    return source;
}

} // namespace weightroom
