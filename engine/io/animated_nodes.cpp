#include "engine/io/animated_nodes.h"

#include "engine/io/file_format.h"
#include "engine/io/import/import.h"
#include "engine/io/limits.h"
#include "engine/io/read_steps.h"

namespace weightroom {
namespace {

tinygltf::Skin skin_of_moving_nodes(const Model& model) {
    std::vector<bool> keyed(model.nodes.size());
    for (const Clip& clip : model.clips) {
        for (const Channel& channel : clip.channels) {
            keyed[channel.node] = keyed[channel.node] || channel.property != Property::morph_weights;
        }
    }
    tinygltf::Skin skin;
    for (NodeId node = 0; node < model.nodes.size(); ++node) {
        std::optional<NodeId> above = node;
        while (above && !keyed[*above]) {
            above = model.nodes[*above].parent;
        }
        if (above) {
            skin.joints.push_back(static_cast<int>(node));
            check_limit(skin.joints.size(), joint_limit);
        }
    }
    return skin;
}

/// With no inverse bind matrices, the pose that the file opens in is the only rest that it has.
void rest_as_opened(Model& model) {
    const std::vector<Affine> world = world_matrices(model.nodes);
    model.placement = {};
    for (std::size_t joint = 0; joint < model.joint_nodes.size(); ++joint) {
        const Affine& opened = world[model.joint_nodes[joint].node];
        model.joint_nodes[joint].inverse_bind = inverse(opened);
        model.rig.skeleton.joints[joint].head = opened.origin;
    }
}

} // namespace

Model read_animated_nodes(std::string_view bytes, const Folder& folder) {
    Model model;
    const Format format = format_of(bytes);
    if (format == Format::obj) {
        throw Unreadable("an OBJ file holds no motion. Choose a .bvh, .glb, .gltf or .fbx file.");
    }
    GltfSource source = format == Format::gltf
                            ? load_source(bytes, folder, model.warnings)
                            : load_source(import_fbx(bytes, folder).glb, std::nullopt, model.warnings);
    model.nodes = read_nodes(source.gltf);
    model.clips = read_clips(source.gltf);
    std::vector<tinygltf::Skin>& skins = source.gltf.skins;
    if (skins.empty()) {
        if (tinygltf::Skin skin = skin_of_moving_nodes(model); !skin.joints.empty()) {
            skins.push_back(std::move(skin));
        }
    }
    read_skeleton(source, model);
    if (!skins.empty() && skins.front().inverseBindMatrices == absent) {
        rest_as_opened(model);
    }
    return model;
}

} // namespace weightroom
