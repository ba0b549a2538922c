#include "engine/io/looks.h"

namespace weightroom {
namespace {

/// From a node's own space to that of `top`, one of its ancestors; or with none, to the world.
Affine matrix_below(std::span<const Node> nodes, NodeId node, std::optional<NodeId> top) {
    Affine matrix;
    for (std::optional<NodeId> at = node; at != top; at = nodes[*at].parent) {
        matrix = local_matrix(nodes[*at]) * matrix;
    }
    return matrix;
}

/// Its normals turn as its shape does, and so keep the hard edges that the file gave them.
std::optional<Mesh> morphed_prop(const Model& model, const Prop& prop, const ModelPose& pose) {
    std::vector<float> amounts =
        pose.clip ? morph_amounts(prop.morph_targets, model.clips[*pose.clip], pose.seconds)
                  : std::vector<float>(prop.morph_targets.size());
    for (std::size_t target = 0; target < amounts.size(); ++target) {
        const auto slider = pose.motions.sliders.find(prop.morph_names[target]);
        amounts[target] += slider != pose.motions.sliders.end() ? slider->second : 0;
    }
    if (amounts == std::vector<float>(amounts.size())) {
        return std::nullopt;
    }
    Mesh mesh = prop.mesh;
    apply_morphs(prop.morph_targets, amounts, mesh.positions);
    if (mesh.positions == prop.mesh.positions) {
        return std::nullopt;
    }
    const std::vector<Vec3> before = vertex_normals(prop.mesh.positions, mesh.triangles);
    const std::vector<Vec3> after = vertex_normals(mesh.positions, mesh.triangles);
    for (std::size_t vertex = 0; vertex < mesh.normals.size(); ++vertex) {
        mesh.normals[vertex] = normalized(mesh.normals[vertex] + after[vertex] - before[vertex]);
    }
    return mesh;
}

} // namespace

std::vector<PosedProp> pose_props(const Model& model, std::span<const Prop> props, const ModelPose& pose,
                                  std::span<const Affine> joint_matrices, const Affine& from_world) {
    std::vector<PosedProp> posed(props.size());
    const std::vector<Node> nodes = props.empty() ? std::vector<Node>() : posed_nodes(model, pose);
    for (std::size_t index = 0; index < props.size(); ++index) {
        const Prop& prop = props[index];
        if (prop.joint) {
            const JointNode& holder = model.joint_nodes[*prop.joint];
            posed[index].matrix = joint_matrices[*prop.joint] * inverse(holder.inverse_bind) *
                                  matrix_below(nodes, prop.node, holder.node);
        } else {
            posed[index].matrix = from_world * matrix_below(nodes, prop.node, std::nullopt);
        }
        posed[index].morphed = morphed_prop(model, prop, pose);
    }
    return posed;
}

} // namespace weightroom
