// A node keeps its number here, since an extension may refer to it. A joint that survives keeps its node.

#include <utility>

#include "engine/io/accessor.h"
#include "engine/io/node_tree.h"
#include "engine/io/rig_layout.h"

namespace weightroom {
namespace {

/// From the armature's space to the world. A character that its scene had turned stays turned, until a refit
/// says how it is to stand. VRM 0 always faces back.
Affine standing_of(const Model& model, const GltfSource& source, const Affine& refit) {
    if (refit == Affine{} && model.upright != model.placement) {
        return model.placement * inverse(model.upright);
    }
    return source.faces_back ? about_face : Affine{};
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
          tree_(gltf),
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
        layout_.model.nodes = tree_.nodes();
        return std::move(layout_);
    }

private:
    /// A node that a joint of the file carried.
    struct Hanger {
        NodeId node = 0;
        JointId joint = 0; ///< The file's. It is the node itself, or its parent.
    };

    void survey() {
        for (JointId joint = 0; joint < model_.rig.skeleton.size(); ++joint) {
            file_joints_.emplace(model_.joint_nodes[joint].node, joint);
            layout_.moved.insert(model_.joint_nodes[joint].node);
        }
        for (const SourcePart& part : source_.parts) {
            skins_.insert(part.node);
            layout_.moved.insert(part.node);
        }
        for (const NodeId node : layout_.moved) {
            for (std::optional<NodeId> at = node; at && scaffolding_.insert(*at).second;) {
                at = tree_.parent(*at);
            }
        }
        tree_.stage_with(scaffolding_);
        for (const Clip& clip : model_.clips) {
            for (const Channel& channel : clip.channels) {
                if (channel.property != Property::morph_weights && !layout_.moved.contains(channel.node)) {
                    keyed_.insert(channel.node);
                }
            }
        }
    }

    void carry(NodeId node, const Affine& matrix) {
        if (const auto holder = tree_.carry(node, matrix, keyed_.contains(node))) {
            scaffolding_.insert(*holder);
        }
    }

    /// A skinned mesh ignores its node's transform, so it stands at the top, with nothing hanging from it.
    void lift_skin(const SourcePart& part) {
        std::optional<NodeId> above = part.node;
        Affine passed;
        for (; above && skins_.contains(*above) && !file_joints_.contains(*above);
             above = tree_.parent(*above)) {
            passed = tree_.matrix(*above) * passed;
        }
        for (const int index : std::vector(gltf_.nodes[part.node].children)) {
            if (const auto child = static_cast<NodeId>(index);
                above != part.node && !layout_.moved.contains(child)) {
                tree_.attach(child, above);
                carry(child, passed);
            }
        }
        move_vertices(model_, part, to_rig_ * part.to_bind, gltf_);
        layout_.source.parts.push_back({.node = part.node, .primitives = part.primitives});
    }

    std::vector<Hanger> find_hangers() const {
        std::vector<Hanger> hangers;
        for (NodeId node = 0; node < tree_.nodes().size(); ++node) {
            const bool is_joint = file_joints_.contains(node);
            const auto holder = is_joint ? node : tree_.parent(node);
            if (holder && file_joints_.contains(*holder) && !skins_.contains(node) &&
                (!is_joint || tree_.shows_something(node))) {
                hangers.push_back({node, file_joints_.at(*holder)});
            }
        }
        return hangers;
    }

    void place_joints() {
        const Armature& armature = rigged_.armature;
        root_ = tree_.add("Armature");
        tree_.attach(root_, std::nullopt);
        tree_.set_matrix(root_, layout_.model.placement);
        scaffolding_.insert(root_);
        std::vector<JointNode>& joints = layout_.model.joint_nodes;
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            const auto origin = armature.bones[joint].origin;
            const auto old = origin && *origin < model_.joint_nodes.size()
                                 ? std::optional(model_.joint_nodes[*origin].node)
                                 : std::nullopt;
            const bool reused = old && heirs_.emplace(*old, joint).second && !tree_.shows_something(*old);
            const NodeId node = reused ? *old : tree_.add("");
            tree_.rename(node, skeleton_[joint].name);
            scaffolding_.erase(node);
            joints.push_back({node, inverse(bone_frame(armature, joint))});
        }
        for (JointId joint = 0; joint < skeleton_.size(); ++joint) {
            const auto parent = skeleton_[joint].parent;
            tree_.attach(joints[joint].node, parent ? joints[*parent].node : root_);
            tree_.set_matrix(joints[joint].node, (parent ? joints[*parent].inverse_bind : Affine{}) *
                                                     bone_frame(armature, joint));
        }
        for (const NodeId node : skins_) {
            tree_.attach(node, std::nullopt);
            tree_.set_matrix(node, joints.empty() ? layout_.model.placement : Affine{});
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
            tree_.set_matrix(hanger.node, {});
            tree_.rename(hanger.node, tree_.nodes()[hanger.node].name + "_prop");
        }
        const auto bearer = bearer_of(
            hanger.joint, transform_point(frame * tree_.matrix(hanger.node), middle_of(hanger.node)));
        const JointNode holder = bearer ? layout_.model.joint_nodes[*bearer] : JointNode{root_, {}};
        tree_.attach(hanger.node, holder.node);
        carry(hanger.node, holder.inverse_bind * frame);
    }

    /// The nodes that were there only to hold joints and skins, and now hold nothing.
    void drop_scaffolding() {
        for (const NodeId start : scaffolding_) {
            for (std::optional<NodeId> at = start; at && scaffolding_.contains(*at) &&
                                                   !tree_.shows_something(*at) &&
                                                   gltf_.nodes[*at].children.empty();) {
                const NodeId node = *at;
                at = tree_.parent(node);
                tree_.detach(node);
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
        for (NodeId node = 0, count = static_cast<NodeId>(tree_.nodes().size()); node < count; ++node) {
            if (!tree_.parent(node) && node != root_ && !layout_.moved.contains(node)) {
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
    NodeTree tree_;
    Affine to_rig_; ///< From the file's bind space.
    RigLayout layout_;
    NodeId root_ = 0;
    std::map<NodeId, JointId> file_joints_;
    std::map<NodeId, JointId> heirs_; ///< For the file's joints that survive, the armature's.
    std::set<NodeId> skins_;
    std::set<NodeId> scaffolding_;
    std::set<NodeId> keyed_; ///< Nodes that keep keys of their own.
};

} // namespace

RigLayout rebuild_rig(const Model& model, const GltfSource& source, const RiggedModel& rigged,
                      tinygltf::Model& gltf) {
    return RigRebuilder(model, source, rigged, gltf).run();
}

} // namespace weightroom
