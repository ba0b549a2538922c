#include <assimp/config.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <span>
#include <utility>

#include "engine/io/import/apart.h"
#include "engine/io/import/fbx_survey.h"
#include "engine/io/import/fbx_tree.h"

namespace weightroom {
namespace {

template <typename Value>
Value setting(const aiScene& scene, const std::string& name, Value otherwise) {
    if (scene.mMetaData != nullptr) {
        scene.mMetaData->Get(name, otherwise);
    }
    return otherwise;
}

/// The file says which of its axes points right, up and to the front. In glTF those are X, Y and Z.
Affine axes_of(const aiScene& scene) {
    const auto axis = [&](const std::string& name, std::int32_t usual) {
        const std::int32_t index = setting(scene, name, usual);
        const float sign = setting(scene, name + "Sign", std::int32_t{1}) < 0 ? -1 : 1;
        return Vec3{index == 0 ? sign : 0, index == 1 ? sign : 0, index == 2 ? sign : 0};
    };
    return inverse({axis("CoordAxis", 0), axis("UpAxis", 1), axis("FrontAxis", 2)});
}

float metres_per_unit(const aiScene& scene) {
    // Assimp's releases disagree on the setting's type.
    const float centimetres =
        setting(scene, "UnitScaleFactor", static_cast<float>(setting(scene, "UnitScaleFactor", 1.0)));
    if (!std::isnormal(centimetres) || centimetres < 0) {
        throw damaged("its unit of length is not a positive number");
    }
    return centimetres / 100;
}

/// `above` holds the helpers that were passed on the way down from `parent`.
void add_subtree(const aiNode& node, NodeId parent, FbxNode above, FbxTree& tree) {
    const std::string_view role = helper_role(node);
    if (!role.starts_with("Geometric")) {
        above.chain.push_back(&node);
    } else if (!role.ends_with("Inverse")) {
        above.geometric = above.geometric * in_metres(affine_of(node.mTransformation), tree.metres_per_unit);
    }
    if (role.empty()) {
        Affine local;
        for (const aiNode* link : above.chain) {
            local = local * affine_of(link->mTransformation);
        }
        tree.nodes.push_back(with_transform({.name = node.mName.C_Str(), .parent = parent},
                                            in_metres(local, tree.metres_per_unit)));
        parent = static_cast<NodeId>(tree.sources.size());
        tree.named.emplace(node.mName.C_Str(), parent);
        tree.sources.push_back(std::exchange(above, {}));
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        add_subtree(*child, parent, above, tree);
    }
}

FbxTree tree_of(const aiScene& scene, const FbxSurvey& survey) {
    const aiNode& root = *scene.mRootNode;
    FbxTree tree{.metres_per_unit = metres_per_unit(scene),
                 .nodes = {with_transform({.name = "Scene"}, axes_of(scene))},
                 .sources = {{.chain = {&root}}}};
    for (const aiNode* child : std::span(root.mChildren, root.mNumChildren)) {
        add_subtree(*child, 0, {}, tree);
    }
    for (Node& node : tree.nodes) {
        const auto real = survey.real_names.find(node.name);
        node.name = as_utf8(real == survey.real_names.end() ? node.name : real->second);
    }
    return tree;
}

/// The start of one of Assimp's messages, fit to show.
std::string shown(std::string_view message) {
    constexpr std::size_t longest = 160;
    return as_utf8(message.substr(0, std::min(message.find('\n'), longest)));
}

/// Assimp leaves out an object that it cannot parse, and says so only to its log.
class LossListener : public Assimp::LogStream {
public:
    std::string first_loss;

    void write(const char* message) override {
        const std::string_view text = message;
        const std::size_t at = std::min(text.find("FBX-DOM"), text.find("FBX-Parser"));
        if (first_loss.empty() && at != std::string_view::npos) {
            first_loss = shown(text.substr(at));
        }
    }
};

/// Only for `import_apart`, since Assimp's log belongs to the whole process.
Imported convert(const FbxSurvey& survey, const Folder& folder) {
    static LossListener listener;
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(&listener, Assimp::Logger::Err);
    Assimp::Importer importer;
    // Without this Assimp drops the pivots from clips.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    const aiScene* const scene =
        importer.ReadFileFromMemory(survey.bytes.data(), survey.bytes.size(), 0, "fbx");
    if (scene == nullptr || (scene->mNumMeshes == 0 && !listener.first_loss.empty())) {
        throw damaged(fmt::format("its FBX data cannot be read ({})",
                                  scene == nullptr ? shown(importer.GetErrorString()) : listener.first_loss));
    }
    const FbxTree tree = tree_of(*scene, survey);
    Draft draft(folder);
    if (!listener.first_loss.empty()) {
        draft.warn(
            fmt::format("A part of the model cannot be read, and was left out ({}).", listener.first_loss));
    }
    store_nodes(draft.gltf(), tree.nodes);
    add_fbx_meshes(*scene, tree, survey.bones, draft);
    add_fbx_clips(*scene, tree, draft.gltf());
    return draft.finish();
}

} // namespace

std::string_view helper_role(const aiNode& node) {
    constexpr std::string_view mark = "_$AssimpFbx$_";
    const std::string_view name = node.mName.C_Str();
    const std::size_t at = name.rfind(mark);
    // A file that Assimp itself wrote has real nodes with such names. Only a real node has metadata.
    return at == std::string_view::npos || node.mMetaData != nullptr ? "" : name.substr(at + mark.size());
}

Affine affine_of(const aiMatrix4x4& m) {
    const Affine matrix{{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
    if (!std::isfinite(length(matrix.x) + length(matrix.y) + length(matrix.z) + length(matrix.origin))) {
        throw damaged("one of its transforms is not a number (NaN or infinite)");
    }
    return matrix;
}

Imported import_fbx(std::string_view bytes, const Folder& folder) {
    const FbxSurvey survey = survey_fbx(bytes);
    if (auto imported = import_apart([&] { return convert(survey, folder); }, bytes.size())) {
        return std::move(*imported);
    }
    throw damaged("its FBX data cannot be read (it may hold an index out of range, or a cycle of nodes)");
}

} // namespace weightroom
