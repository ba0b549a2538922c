#include "engine/io/primitive.h"

#include <algorithm>

#include "engine/io/accessor.h"

namespace weightroom {
namespace {

static_assert(sizeof(Vec3) == 3 * sizeof(float) && sizeof(Triangle) == 3 * sizeof(std::uint32_t));

constexpr std::size_t set_size = 4;

std::vector<double> numbers_of(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// Takes the attribute off the primitive, and gives its accessor.
int take_attribute(tinygltf::Primitive& primitive, const std::string& name) {
    const auto taken = primitive.attributes.extract(name);
    return taken ? taken.mapped() : absent;
}

/// Stores nothing for an empty list.
template <typename Item>
void store_attribute(tinygltf::Model& gltf, tinygltf::Primitive& primitive, const std::string& name,
                     const std::vector<Item>& items, int type,
                     int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    const int spare = take_attribute(primitive, name);
    if (!items.empty()) {
        const int stored = store_accessor(
            gltf, {std::as_bytes(std::span(items)), component_type, type, TINYGLTF_TARGET_ARRAY_BUFFER},
            spare);
        primitive.attributes[name] = stored;
    }
}

} // namespace

int store_positions(tinygltf::Model& gltf, std::span<const Vec3> positions) {
    const int index = store_accessor(gltf, {.bytes = std::as_bytes(positions),
                                            .type = TINYGLTF_TYPE_VEC3,
                                            .target = TINYGLTF_TARGET_ARRAY_BUFFER});
    const Bounds bounds = bounds_of(positions);
    gltf.accessors.back().minValues = numbers_of(bounds.low);
    gltf.accessors.back().maxValues = numbers_of(bounds.high);
    return index;
}

tinygltf::Primitive store_primitive(tinygltf::Model& gltf, const PlainPrimitive& plain) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = plain.material;
    primitive.attributes["POSITION"] = store_positions(gltf, plain.mesh.positions);
    store_attribute(gltf, primitive, "NORMAL", plain.mesh.normals, TINYGLTF_TYPE_VEC3);
    store_attribute(gltf, primitive, "TEXCOORD_0", plain.uvs, TINYGLTF_TYPE_VEC2);
    store_attribute(gltf, primitive, "COLOR_0", plain.colours, TINYGLTF_TYPE_VEC4);
    store_weights(gltf, primitive, plain.weights, weight_sets_for(plain.weights));
    primitive.indices = store_triangles(gltf, plain.mesh.triangles);
    for (const std::vector<Vec3>& offsets : plain.morph_offsets) {
        primitive.targets.push_back({{"POSITION", store_positions(gltf, offsets)}});
    }
    return primitive;
}

std::size_t weight_sets_for(const Weights& rows) {
    std::size_t longest = 1;
    for (const Influences& row : rows) {
        longest = std::max(longest, row.size());
    }
    return (longest + set_size - 1) / set_size;
}

void store_weights(tinygltf::Model& gltf, tinygltf::Primitive& primitive, const Weights& rows,
                   std::size_t sets) {
    for (std::size_t set = 0; set < sets; ++set) {
        std::vector<std::uint16_t> slots;
        std::vector<float> weights;
        slots.reserve(set_size * rows.size());
        weights.reserve(set_size * rows.size());
        for (const Influences& row : rows) {
            for (std::size_t at = set * set_size; at < (set + 1) * set_size; ++at) {
                const Influence influence = at < row.size() ? row[at] : Influence{};
                slots.push_back(influence.joint);
                weights.push_back(influence.weight);
            }
        }
        store_attribute(gltf, primitive, fmt::format("JOINTS_{}", set), slots, TINYGLTF_TYPE_VEC4,
                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        store_attribute(gltf, primitive, fmt::format("WEIGHTS_{}", set), weights, TINYGLTF_TYPE_VEC4);
    }
    for (std::size_t set = sets; take_attribute(primitive, fmt::format("JOINTS_{}", set)) != absent; ++set) {
        take_attribute(primitive, fmt::format("WEIGHTS_{}", set));
    }
}

void store_transform(tinygltf::Node& written, const Node& node) {
    written.matrix.clear();
    written.translation = numbers_of(node.translation);
    written.rotation = {node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w};
    written.scale = numbers_of(node.scale);
}

void store_nodes(tinygltf::Model& gltf, const std::vector<Node>& nodes) {
    gltf.nodes.resize(nodes.size());
    gltf.scenes.emplace_back();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Node& node = nodes[index];
        tinygltf::Node& written = gltf.nodes[index];
        written.name = node.name;
        store_transform(written, node);
        (node.parent ? gltf.nodes[*node.parent].children : gltf.scenes.back().nodes)
            .push_back(static_cast<int>(index));
    }
}

} // namespace weightroom
