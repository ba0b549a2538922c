#include "engine/io/accessor.h"

namespace weightroom {
namespace {

static_assert(sizeof(Vec3) == 3 * sizeof(float) && sizeof(Triangle) == 3 * sizeof(std::uint32_t));

std::vector<double> numbers_of(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

int store_vectors(tinygltf::Model& gltf, std::span<const Vec3> vectors) {
    return store_accessor(gltf, {.bytes = std::as_bytes(vectors),
                                 .type = TINYGLTF_TYPE_VEC3,
                                 .target = TINYGLTF_TARGET_ARRAY_BUFFER});
}

void add_mesh(tinygltf::Model& gltf, const Mesh& mesh) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = store_vectors(gltf, mesh.positions);
    const Bounds bounds = bounds_of(mesh.positions);
    gltf.accessors.back().minValues = numbers_of(bounds.low);
    gltf.accessors.back().maxValues = numbers_of(bounds.high);
    primitive.attributes["NORMAL"] = store_vectors(gltf, mesh.normals);
    primitive.indices = store_accessor(gltf, {.bytes = std::as_bytes(std::span(mesh.triangles)),
                                              .component_type = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                              .target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER});
    gltf.meshes.emplace_back().primitives.push_back(primitive);
    gltf.meshes.back().name = "Skin";
}

void add_nodes(tinygltf::Model& gltf, const std::vector<Node>& nodes) {
    gltf.nodes.resize(nodes.size());
    gltf.scenes.emplace_back();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Node& node = nodes[index];
        tinygltf::Node& written = gltf.nodes[index];
        written.name = node.name;
        written.translation = numbers_of(node.translation);
        written.rotation = {node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w};
        written.scale = numbers_of(node.scale);
        (node.parent ? gltf.nodes[*node.parent].children : gltf.scenes.back().nodes)
            .push_back(static_cast<int>(index));
    }
}

} // namespace

GltfSource source_for(const Model& model) {
    GltfSource source;
    tinygltf::Model& gltf = source.gltf;
    add_nodes(gltf, model.nodes);
    add_mesh(gltf, model.rig.mesh);
    const auto holder = static_cast<NodeId>(gltf.nodes.size());
    gltf.nodes.emplace_back().mesh = 0;
    gltf.nodes.back().name = "Skin";
    gltf.scenes.back().nodes.push_back(static_cast<int>(holder));
    source.parts.push_back(
        {.node = holder, .primitives = {{.vertex_count = model.rig.mesh.positions.size()}}});
    source.json = json_of(gltf);
    return source;
}

} // namespace weightroom
