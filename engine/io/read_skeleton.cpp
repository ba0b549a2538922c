#include <algorithm>
#include <map>

#include "engine/io/accessor.h"
#include "engine/io/limits.h"
#include "engine/io/read_steps.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// A skin as the file gives it.
using SkinSlots = std::vector<JointNode>;

SkinSlots read_slots(const tinygltf::Model& gltf, const tinygltf::Skin& skin) {
    const bool given = skin.inverseBindMatrices != absent;
    const std::vector<float> numbers =
        given ? read_finite(gltf, skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4, "inverse bind matrices")
              : std::vector<float>();
    if (skin.joints.empty() || (given && numbers.size() < 16 * skin.joints.size())) {
        throw damaged(fmt::format("a skin has {} joints and {} inverse bind matrices", skin.joints.size(),
                                  numbers.size() / 16));
    }
    SkinSlots slots;
    for (const int node : skin.joints) {
        entry(gltf.nodes, node, "node");
        slots.push_back({static_cast<NodeId>(node),
                         given ? as_affine(std::span(numbers).subspan(16 * slots.size())) : Affine{}});
    }
    return slots;
}

Vec3 head_of(const JointNode& joint) {
    return inverse(joint.inverse_bind).origin;
}

/// How far the joints reach from bind space's origin, which is the scale of the rounding in their matrices.
float reach_of(const SkinSlots& slots) {
    float reach = 0;
    for (const JointNode& slot : slots) {
        reach = std::max(reach, length(head_of(slot)));
    }
    return reach;
}

std::size_t depth_of(const std::vector<Node>& nodes, NodeId node) {
    std::size_t depth = 0;
    for (auto above = nodes[node].parent; above; above = nodes[*above].parent) {
        ++depth;
    }
    return depth;
}

/// glTF does not store where the bind pose stands. The top joint's matrix says, unless the file opens with
/// that joint turned; then the nearest quarter turn is the best guess.
Affine placement_of(const SkinSlots& slots, const std::vector<Node>& nodes,
                    const std::vector<Affine>& world) {
    const JointNode& top =
        *std::min_element(slots.begin(), slots.end(), [&](const JointNode& a, const JointNode& b) {
            return depth_of(nodes, a.node) < depth_of(nodes, b.node);
        });
    const Affine matrix = world[top.node] * top.inverse_bind;
    if (!invertible(matrix)) {
        return {};
    }
    const auto holder = nodes[top.node].parent;
    const bool as_its_holder = holder && nearly_equal(matrix, world[*holder], reach_of(slots));
    return as_its_holder ? matrix : squared_up(matrix, head_of(top));
}

/// Skins may each have a space of their own, as a quantised mesh does. A joint that two share relates them.
Affine skin_to_bind(const SkinSlots& slots, const Model& model, const std::vector<Affine>& world) {
    for (const JointNode& slot : slots) {
        for (const JointNode& known : model.joint_nodes) {
            if (known.node == slot.node && invertible(known.inverse_bind) && invertible(slot.inverse_bind)) {
                return inverse(known.inverse_bind) * slot.inverse_bind;
            }
        }
    }
    return inverse(model.placement) * placement_of(slots, model.nodes, world);
}

/// A node that two skins bind in different poses has to be two joints.
SourceSkin merge_skin(const SkinSlots& slots, const Affine& to_bind, std::vector<JointNode>& joints) {
    const float reach = reach_of(slots);
    SourceSkin skin{.to_bind = nearly_equal(to_bind, {}, reach) ? Affine{} : to_bind};
    const Affine from_bind = inverse(skin.to_bind);
    const auto earlier = static_cast<std::ptrdiff_t>(joints.size());
    for (const JointNode& slot : slots) {
        const auto same =
            std::find_if(joints.begin(), joints.begin() + earlier,
                         [&](const JointNode& known) {
                             return known.node == slot.node &&
                                    nearly_equal(known.inverse_bind * skin.to_bind, slot.inverse_bind, reach);
                         }) -
            joints.begin();
        if (same == earlier) {
            joints.push_back({slot.node, slot.inverse_bind * from_bind});
        }
        check_limit(joints.size(), joint_limit);
        skin.joints.push_back(
            static_cast<JointId>(same == earlier ? joints.size() - 1 : static_cast<std::size_t>(same)));
        skin.inverse_binds.push_back(slot.inverse_bind);
    }
    return skin;
}

Skeleton bare_skeleton(const Model& model) {
    std::map<NodeId, JointId> first_joint;
    for (std::size_t joint = 0; joint < model.joint_nodes.size(); ++joint) {
        first_joint.emplace(model.joint_nodes[joint].node, static_cast<JointId>(joint));
    }
    Skeleton skeleton;
    for (const JointNode& source : model.joint_nodes) {
        Joint joint{.name = model.nodes[source.node].name, .head = head_of(source)};
        // A node's second joint hangs from its first, so that they turn together.
        for (std::optional<NodeId> at = source.node; at && !joint.parent; at = model.nodes[*at].parent) {
            if (const auto found = first_joint.find(*at);
                found != first_joint.end() && found->second != skeleton.size()) {
                joint.parent = found->second;
            }
        }
        if (!std::isfinite(length(joint.head))) {
            throw damaged(fmt::format("joint {} lies impossibly far away", skeleton.size()));
        }
        skeleton.joints.push_back(std::move(joint));
    }
    return skeleton;
}

/// Where every joint agrees, the file opens in its bind pose, and that is where the bind pose stands.
std::optional<Affine> common_matrix(const SkinSlots& slots, const std::vector<Affine>& world) {
    const Affine first = world[slots.front().node] * slots.front().inverse_bind;
    const float reach = reach_of(slots);
    const bool agreed =
        invertible(first) && std::all_of(slots.begin(), slots.end(), [&](const JointNode& slot) {
            return nearly_equal(first, world[slot.node] * slot.inverse_bind, reach);
        });
    return agreed ? std::optional(first) : std::nullopt;
}

} // namespace

void read_skeleton(GltfSource& source, Model& model) {
    const std::vector<Affine> world = world_matrices(model.nodes);
    for (const tinygltf::Skin& skin : source.gltf.skins) {
        const SkinSlots slots = read_slots(source.gltf, skin);
        const bool first = source.skins.empty();
        if (first) {
            const Affine placement =
                common_matrix(slots, world).value_or(placement_of(slots, model.nodes, world));
            // Exactly the identity where that is meant, so that a symmetric mesh stays exactly so.
            model.placement = nearly_equal(placement, {}, reach_of(slots)) ? Affine{} : placement;
        }
        source.skins.push_back(
            merge_skin(slots, first ? Affine{} : skin_to_bind(slots, model, world), model.joint_nodes));
    }
    model.rig.skeleton = bare_skeleton(model);
}

} // namespace weightroom
