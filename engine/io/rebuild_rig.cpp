// A node keeps its number here, since an extension may refer to it. A joint that survives keeps its node.

#include <algorithm>
#include <utility>

#include "engine/io/accessor.h"
#include "engine/io/primitive.h"
#include "engine/io/read_steps.h"
#include "engine/io/rig_layout.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

Affine own_matrix(const Node& node) {
    return compose(node.translation, node.rotation, node.scale);
}

/// From the armature's space to the world. A character that its scene had turned stays turned, until a refit
/// says how it is to stand. VRM 0 always faces back.
Affine standing_of(const Model& model, const GltfSource& source, const Affine& refit) {
    if (refit == Affine{} && model.upright != model.placement) {
        return model.placement * inverse(model.upright);
    }
    return source.faces_back ? Affine{.x = {-1, 0, 0}, .z = {0, 0, -1}} : Affine{};
}

class RigRebuilder {
public:
    RigRebuilder(const Model& model, const GltfSource& source, const RiggedModel& rigged,
                 tinygltf::Model& gltf)
        : model_(model),
          source_(source),
          rigged_(rigged),
          skeleton_(rigged.armature.skeleton),
          gltf_(gltf),
          nodes_(read_nodes(gltf)),
          to_rig_(rigged.refit * model.upright) {
        layout_.rebuilt = true;
        layout_.model.placement = standing_of(model, source, rigged.refit);
        survey();
    }

    RigLayout run() {
        for (const SourcePart& part : source_.parts) {
            lift_skin(part);
        }
        const std::vector<Hanger> hangers = find_hangers();
        place_joints();
        for (const Hanger& hanger : hangers) {
            rehang(hanger);
        }
        drop_scaffolding();
        refit_scenery();
        store_skin();
        layout_.model.nodes = std::move(nodes_);
        return std::move(layout_);
    }

private:
    /// A node that a joint of the file carried.
    struct Hanger {
        NodeId node = 0;
        JointId joint = 0; ///< The file's. It is the node itself, or its parent.
    };

    void survey() {
        for (JointId joint = 0; joint < model_.joint_nodes.size(); ++joint) {
            file_joints_.emplace(model_.joint_nodes[joint].node, joint);
            layout_.moved.insert(model_.joint_nodes[joint].node);
        }
        for (const SourcePart& part : source_.parts) {
            skins_.insert(part.node);
            layout_.moved.insert(part.node);
        }
        for (const NodeId node : layout_.moved) {
            for (std::optional<NodeId> at = node; at && scaffolding_.insert(*at).second;) {
                at = nodes_[*at].parent;
            }
        }
        for (const Clip& clip : model_.clips) {
            for (const Channel& channel : clip.channels) {
                if (channel.property != Property::morph_weights && !layout_.moved.contains(channel.node)) {
                    keyed_.insert(channel.node);
                }
            }
        }
        for (tinygltf::Scene& scene : gltf_.scenes) {
            if (std::ranges::any_of(scene.nodes, [&](int node) {
                    return scaffolding_.contains(static_cast<NodeId>(node));
                })) {
                stages_.push_back(&scene);
            }
        }
    }

    bool shows_something(NodeId node) const {
        const tinygltf::Node& held = gltf_.nodes[node];
        return held.mesh != absent || held.camera != absent ||
               held.extensions.contains("KHR_lights_punctual");
    }

    NodeId add_node(const std::string& name) {
        nodes_.push_back({.name = name});
        gltf_.nodes.emplace_back().name = name;
        return static_cast<NodeId>(nodes_.size() - 1);
    }

    void detach(NodeId node) {
        if (const auto parent = std::exchange(nodes_[node].parent, std::nullopt)) {
            std::erase(gltf_.nodes[*parent].children, static_cast<int>(node));
        }
        for (tinygltf::Scene& scene : gltf_.scenes) {
            std::erase(scene.nodes, static_cast<int>(node));
        }
    }

    /// With no parent, it goes into the scenes that show the character.
    void attach(NodeId node, std::optional<NodeId> parent) {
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

    void set_matrix(NodeId node, const Affine& matrix) {
        nodes_[node] = with_transform(nodes_[node], matrix);
        store_transform(gltf_.nodes[node], nodes_[node]);
    }

    /// Applies a matrix after the node's own. Keys would overrule it, and a node cannot hold shear, so in
    /// those cases a new node takes this one's place and holds it.
    void carry(NodeId node, const Affine& matrix) {
        const Affine whole = matrix * own_matrix(nodes_[node]);
        if (!keyed_.contains(node) && nearly_equal(whole, own_matrix(with_transform({}, whole)), 0)) {
            set_matrix(node, whole);
            return;
        }
        const NodeId holder = add_node(nodes_[node].name + "_holder");
        set_matrix(holder, matrix);
        scaffolding_.insert(holder);
        for (tinygltf::Scene& scene : gltf_.scenes) {
            std::ranges::replace(scene.nodes, static_cast<int>(node), static_cast<int>(holder));
        }
        if (nodes_[node].parent) {
            attach(holder, nodes_[node].parent);
        }
        attach(node, holder);
    }

    /// A skinned mesh ignores its node's transform, so it stands at the top, with nothing hanging from it.
    void lift_skin(const SourcePart& part) {
        std::optional<NodeId> above = part.node;
        Affine passed;
        for (; above && skins_.contains(*above) && !file_joints_.contains(*above);
             above = nodes_[*above].parent) {
            passed = own_matrix(nodes_[*above]) * passed;
        }
        for (const int index : std::vector(gltf_.nodes[part.node].children)) {
            if (const auto child = static_cast<NodeId>(index);
                above != part.node && !layout_.moved.contains(child)) {
                attach(child, above);
                carry(child, passed);
            }
        }
        move_vertices(model_, part, to_rig_ * part.to_bind, gltf_);
        layout_.source.parts.push_back({.node = part.node, .primitives = part.primitives});
    }

    std::vector<Hanger> find_hangers() const {
        std::vector<Hanger> hangers;
        for (NodeId node = 0; node < nodes_.size(); ++node) {
            const bool is_joint = file_joints_.contains(node);
            const auto holder = is_joint ? node : nodes_[node].parent;
            if (holder && file_joints_.contains(*holder) && !skins_.contains(node) &&
                (!is_joint || shows_something(node))) {
                hangers.push_back({node, file_joints_.at(*holder)});
            }
        }
        return hangers;
    }

    void place_joints() {
        const Armature& armature = rigged_.armature;
        root_ = add_node("Armature");
        attach(root_, std::nullopt);
        set_matrix(root_, layout_.model.placement);
        scaffolding_.insert(root_);
        std::vector<JointNode>& joints = layout_.model.joint_nodes;
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            const auto origin = armature.bones[joint].origin;
            const auto old = origin && *origin < model_.joint_nodes.size()
                                 ? std::optional(model_.joint_nodes[*origin].node)
                                 : std::nullopt;
            const bool reused = old && heirs_.emplace(*old, joint).second && !shows_something(*old);
            const NodeId node = reused ? *old : add_node("");
            gltf_.nodes[node].name = nodes_[node].name = skeleton_[joint].name;
            scaffolding_.erase(node);
            joints.push_back({node, inverse(bone_frame(armature, joint))});
        }
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            const auto parent = skeleton_[joint].parent;
            attach(joints[joint].node, parent ? joints[*parent].node : root_);
            set_matrix(joints[joint].node,
                       (parent ? joints[*parent].inverse_bind : Affine{}) * bone_frame(armature, joint));
        }
        for (const NodeId node : skins_) {
            attach(node, std::nullopt);
            set_matrix(node, joints.empty() ? layout_.model.placement : Affine{});
        }
    }

    /// In the node's own space.
    Vec3 middle_of(NodeId node) const {
        const int mesh = gltf_.nodes[node].mesh;
        if (mesh == absent || entry(gltf_.meshes, mesh, "mesh").primitives.empty()) {
            return {};
        }
        const auto& attributes = entry(gltf_.meshes, mesh, "mesh").primitives.front().attributes;
        const auto positions = attributes.find("POSITION");
        return positions == attributes.end()
                   ? Vec3{}
                   : bounds_of(
                         as_vectors(read_finite(gltf_, positions->second, TINYGLTF_TYPE_VEC3, "positions")))
                         .centre();
    }

    /// The nearest joint above that survives. With none, the deforming bone that is nearest to `place`.
    std::optional<JointId> bearer_of(JointId file_joint, Vec3 place) const {
        for (std::optional<JointId> at = file_joint; at; at = model_.rig.skeleton[*at].parent) {
            if (const auto heir = heirs_.find(model_.joint_nodes[*at].node); heir != heirs_.end()) {
                return heir->second;
            }
        }
        std::optional<JointId> nearest;
        float least = INFINITY;
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            const float gap = distance(place, nearest_on_bones(skeleton_[joint], place));
            if (skeleton_[joint].deforms && gap < least) {
                least = gap;
                nearest = joint;
            }
        }
        return nearest;
    }

    void rehang(const Hanger& hanger) {
        const JointNode& old = model_.joint_nodes[hanger.joint];
        const Affine frame = to_rig_ * inverse(old.inverse_bind);
        if (old.node == hanger.node) {
            set_matrix(hanger.node, {});
            gltf_.nodes[hanger.node].name = nodes_[hanger.node].name += "_prop";
        }
        const auto bearer = bearer_of(
            hanger.joint, transform_point(frame * own_matrix(nodes_[hanger.node]), middle_of(hanger.node)));
        const JointNode holder = bearer ? layout_.model.joint_nodes[*bearer] : JointNode{root_, {}};
        attach(hanger.node, holder.node);
        carry(hanger.node, holder.inverse_bind * frame);
    }

    /// The nodes that were there only to hold joints and skins, and now hold nothing.
    void drop_scaffolding() {
        for (const NodeId start : scaffolding_) {
            for (std::optional<NodeId> at = start; at && scaffolding_.contains(*at) &&
                                                   !shows_something(*at) &&
                                                   gltf_.nodes[*at].children.empty();) {
                const NodeId node = *at;
                at = nodes_[node].parent;
                detach(node);
                layout_.unused.insert(node);
                layout_.moved.insert(node);
            }
        }
    }

    void refit_scenery() {
        if (rigged_.refit == Affine{}) {
            return;
        }
        const Affine change = layout_.model.placement * to_rig_ * inverse(model_.placement);
        for (NodeId node = 0, count = static_cast<NodeId>(nodes_.size()); node < count; ++node) {
            if (!nodes_[node].parent && node != root_ && !layout_.moved.contains(node)) {
                carry(node, change);
            }
        }
    }

    void store_skin() {
        for (tinygltf::Node& node : gltf_.nodes) {
            node.skin = absent;
        }
        gltf_.skins.clear();
        if (skeleton_.joints.empty()) {
            return;
        }
        tinygltf::Skin& skin = gltf_.skins.emplace_back();
        SourceSkin& slots = layout_.source.skins.emplace_back();
        for (const JointNode& joint : layout_.model.joint_nodes) {
            skin.joints.push_back(static_cast<int>(joint.node));
            slots.joints.push_back(static_cast<JointId>(slots.joints.size()));
            slots.inverse_binds.push_back(joint.inverse_bind);
        }
        skin.name = "Armature";
        skin.inverseBindMatrices = store_matrices(gltf_, slots.inverse_binds);
        for (const NodeId node : skins_) {
            gltf_.nodes[node].skin = 0;
        }
    }

    const Model& model_;
    const GltfSource& source_;
    const RiggedModel& rigged_;
    const Skeleton& skeleton_;
    tinygltf::Model& gltf_;
    std::vector<Node> nodes_; ///< The document's, kept in step with it.
    Affine to_rig_;           ///< From the file's bind space.
    RigLayout layout_;
    NodeId root_ = 0;
    std::map<NodeId, JointId> file_joints_;
    std::map<NodeId, JointId> heirs_; ///< For the file's joints that survive, the armature's.
    std::set<NodeId> skins_;
    std::set<NodeId> scaffolding_;
    std::set<NodeId> keyed_; ///< Nodes that keep keys of their own.
    std::vector<tinygltf::Scene*> stages_;
};

} // namespace

RigLayout rebuild_rig(const Model& model, const GltfSource& source, const RiggedModel& rigged,
                      tinygltf::Model& gltf) {
    return RigRebuilder(model, source, rigged, gltf).run();
}

} // namespace weightroom
