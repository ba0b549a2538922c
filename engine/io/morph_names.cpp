#include "engine/io/morph_names.h"

#include "engine/io/source.h"

namespace weightroom {
namespace {

std::string listed_morph_name(const tinygltf::Value& extras, std::size_t slot) {
    if (!extras.Has("targetNames") || slot >= extras.Get("targetNames").ArrayLen()) {
        return {};
    }
    const tinygltf::Value& name = extras.Get("targetNames").Get(static_cast<int>(slot));
    return name.IsString() ? name.Get<std::string>() : std::string();
}

/// Most exporters list the names on the mesh, and some on its primitives.
std::string given_morph_name(const tinygltf::Mesh& mesh, std::size_t slot) {
    std::string name = listed_morph_name(mesh.extras, slot);
    return name.empty() && !mesh.primitives.empty() ? listed_morph_name(mesh.primitives.front().extras, slot)
                                                    : name;
}

std::string morph_name(const tinygltf::Model& gltf, const MorphTarget& target) {
    const tinygltf::Mesh& mesh = entry(gltf.meshes, gltf.nodes[target.node].mesh, "mesh");
    std::string name = given_morph_name(mesh, target.slot);
    if (name.empty()) {
        const std::string& node = gltf.nodes[target.node].name;
        return fmt::format("{} shape {}", node.empty() ? fmt::format("Node {}", target.node) : node,
                           target.slot + 1);
    }
    for (std::size_t earlier = 0; earlier < target.slot; ++earlier) {
        if (given_morph_name(mesh, earlier) == name) {
            return fmt::format("{} ({})", name, target.slot + 1);
        }
    }
    return name;
}

} // namespace

std::vector<std::string> morph_names(const GltfSource& source, std::span<const MorphTarget> targets) {
    std::vector<std::string> names;
    names.reserve(targets.size());
    for (const MorphTarget& target : targets) {
        names.push_back(morph_name(source.gltf, target));
    }
    return names;
}

std::vector<std::string> morph_names(const Model& model) {
    if (model.source) {
        return morph_names(*model.source, model.morph_targets);
    }
    std::vector<std::string> names;
    names.reserve(model.morph_targets.size());
    for (const MorphTarget& target : model.morph_targets) {
        names.push_back(fmt::format("Shape {}", target.slot + 1));
    }
    return names;
}

} // namespace weightroom
