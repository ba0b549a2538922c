#include "engine/io/pivots.h"

#include <algorithm>

#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// From bind space to the space of the node's parent, in the bind pose. The pose that the file opens in may
/// be another, so the nodes are asked only about those between it and the joint above.
Affine bind_to_parent(const Model& model, NodeId node) {
    Affine below;
    for (auto above = model.nodes[node].parent; above; above = model.nodes[*above].parent) {
        if (const auto joint = std::ranges::find(model.joint_nodes, *above, &JointNode::node);
            joint != model.joint_nodes.end()) {
            return inverse(below) * joint->inverse_bind;
        }
        below = local_matrix(model.nodes[*above]) * below;
    }
    return inverse(below) * model.placement;
}

} // namespace

PivotShifts pivot_shifts(const Model& model, const Skeleton& upright) {
    const Skeleton given = transformed(model.rig.skeleton, model.upright);
    PivotShifts shifts;
    for (JointId joint = 0; joint < given.size(); ++joint) {
        const JointNode& held = model.joint_nodes[joint];
        if (upright[joint].head == given[joint].head || shifts.origins.contains(held.node)) {
            continue;
        }
        const Vec3 move =
            transform_direction(inverse(model.upright), upright[joint].head - given[joint].head);
        shifts.origins[held.node] = transform_direction(held.inverse_bind, move);
        shifts.translations[held.node] = transform_direction(bind_to_parent(model, held.node), move);
    }
    for (NodeId node = 0; node < model.nodes.size(); ++node) {
        if (const auto parent = model.nodes[node].parent; parent && shifts.origins.contains(*parent)) {
            shifts.translations[node] -= shifts.origins[*parent];
        }
    }
    return shifts;
}

std::vector<Affine> world_skinning_matrices(const Model& model, const Skeleton& upright,
                                            const ModelPose& pose) {
    const PivotShifts shifts = pivot_shifts(model, upright);
    if (shifts.origins.empty()) {
        return world_skinning_matrices(model, pose);
    }
    Model moment{.rig = {.skeleton = transformed(upright, inverse(model.upright))},
                 .nodes = posed_nodes(model, pose),
                 .joint_nodes = model.joint_nodes};
    for (const auto& [node, shift] : shifts.translations) {
        moment.nodes[node].translation += shift;
    }
    for (JointNode& joint : moment.joint_nodes) {
        if (const auto origin = shifts.origins.find(joint.node); origin != shifts.origins.end()) {
            joint.inverse_bind.origin -= origin->second;
        }
    }
    return world_skinning_matrices(moment, {.motions = pose.motions});
}

} // namespace weightroom
