#include "engine/io/skin_writer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/io/accessor.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// The node that the whole skeleton hangs from, if there is one.
std::optional<NodeId> armature_node(const Model& model) {
    std::set<NodeId> joints;
    for (const JointNode& joint : model.joint_nodes) {
        joints.insert(joint.node);
    }
    std::optional<NodeId> armature;
    for (std::optional<NodeId> at = model.joint_nodes.front().node; at; at = model.nodes[*at].parent) {
        armature = joints.contains(*at) ? model.nodes[*at].parent : armature;
    }
    return armature;
}

} // namespace

SkinWriter::SkinWriter(const Model& model, const GltfSource& source, tinygltf::Model& gltf)
    : model_(model), gltf_(gltf), joints_(model.joint_nodes), skins_(source.skins), grown_(skins_.size()) {
    for (JointId joint = 0; joint < model.rig.skeleton.size() && !neutral_; ++joint) {
        if (model.rig.skeleton[joint].name == neutral_joint_name) {
            neutral_ = joint;
        }
    }
}

std::size_t SkinWriter::skin_of(const SourcePart& part) {
    int& skin = gltf_.nodes[part.node].skin;
    if (skin != absent) {
        return static_cast<std::size_t>(skin);
    }
    // Skinning ignores the node's transform, so a mesh that had one needs it in its inverse bind matrices.
    const float size = bounds_of(model_.rig.mesh.positions).diagonal();
    const auto fitting = std::find_if(skins_.begin(), skins_.end(), [&](const SourceSkin& known) {
        return nearly_equal(known.to_bind, part.to_bind, size);
    });
    const auto index = static_cast<std::size_t>(fitting - skins_.begin());
    if (fitting == skins_.end()) {
        skins_.push_back({.to_bind = part.to_bind});
        grown_.push_back(true);
        gltf_.skins.emplace_back();
        for (JointId joint = 0; joint < model_.rig.skeleton.size(); ++joint) {
            slot_of(index, joint);
        }
    }
    skin = static_cast<int>(index);
    return index;
}

JointId SkinWriter::slot_of(std::size_t skin, JointId joint) {
    const auto known = slots_.try_emplace({skin, joint});
    if (known.second) {
        known.first->second = find_slot(skin, joint);
    }
    return known.first->second;
}

JointId SkinWriter::find_slot(std::size_t skin, JointId joint) {
    const std::vector<JointId>& listed = skins_[skin].joints;
    auto found = std::find(listed.begin(), listed.end(), joint);
    if (found == listed.end()) {
        // A skin may list a node only once.
        found = std::find_if(listed.begin(), listed.end(),
                             [&](JointId other) { return joints_[other].node == joints_[joint].node; });
    }
    return found == listed.end() ? append_slot(skin, joint) : static_cast<JointId>(found - listed.begin());
}

JointId SkinWriter::append_slot(std::size_t skin, JointId joint) {
    grown_[skin] = true;
    gltf_.skins[skin].joints.push_back(static_cast<int>(joints_[joint].node));
    skins_[skin].joints.push_back(joint);
    skins_[skin].inverse_binds.push_back(joints_[joint].inverse_bind * skins_[skin].to_bind);
    return static_cast<JointId>(skins_[skin].joints.size() - 1);
}

JointId SkinWriter::neutral_joint() {
    if (neutral_) {
        return *neutral_;
    }
    const auto node = static_cast<NodeId>(gltf_.nodes.size());
    gltf_.nodes.emplace_back().name = neutral_joint_name;
    const std::optional<NodeId> armature = armature_node(model_);
    if (armature) {
        gltf_.nodes[*armature].children.push_back(static_cast<int>(node));
    }
    const Affine world = armature ? world_matrices(model_.nodes)[*armature] : Affine{};
    joints_.push_back({node, inverse(world) * model_.placement});
    neutral_ = static_cast<JointId>(joints_.size() - 1);
    return *neutral_;
}

void SkinWriter::give_common_root(const tinygltf::Skin& skin) {
    std::vector<int> parents(gltf_.nodes.size(), absent);
    for (std::size_t node = 0; node < gltf_.nodes.size(); ++node) {
        for (const int child : gltf_.nodes[node].children) {
            entry(parents, child, "node") = static_cast<int>(node);
        }
    }
    std::set<int> tops;
    for (int node : skin.joints) {
        while (entry(parents, node, "node") != absent) {
            node = entry(parents, node, "node");
        }
        tops.insert(node);
    }
    if (tops.size() == 1) {
        return;
    }
    const auto root = static_cast<int>(gltf_.nodes.size());
    gltf_.nodes.emplace_back().children.assign(tops.begin(), tops.end());
    gltf_.nodes.back().name = "Armature";
    for (tinygltf::Scene& scene : gltf_.scenes) {
        if (std::erase_if(scene.nodes, [&](int node) { return tops.contains(node); }) > 0) {
            scene.nodes.push_back(root);
        }
    }
}

void SkinWriter::finish() {
    for (std::size_t index = 0; index < skins_.size(); ++index) {
        if (grown_[index]) {
            tinygltf::Skin& skin = gltf_.skins[index];
            const int spare = std::exchange(skin.inverseBindMatrices, absent);
            skin.inverseBindMatrices = store_matrices(gltf_, skins_[index].inverse_binds, spare);
            // This optional hint must be above every joint, which it may no longer be.
            skin.skeleton = absent;
            give_common_root(skin);
        }
    }
}

} // namespace weightroom
