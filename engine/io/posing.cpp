#include "engine/io/posing.h"

#include "engine/io/source.h"
#include "engine/io/spaces.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

/// Follows the skeleton and not the nodes, so that a finger of a flat skeleton still carries its tip.
void apply_motions(const Skeleton& skeleton, const Pose& motions, std::vector<Affine>& matrices) {
    for (const auto& turned : motions.turned()) {
        const JointId joint = turned.first;
        Pose alone;
        for (const Axis axis : all_axes) {
            alone.set(joint, axis, motions.degrees(joint, axis));
        }
        const Affine change =
            matrices[joint] * skinning_matrices(skeleton, alone)[joint] * inverse(matrices[joint]);
        const std::vector<bool> carried = carried_by(skeleton, joint);
        for (JointId other = 0; other < skeleton.size(); ++other) {
            matrices[other] = carried[other] ? change * matrices[other] : matrices[other];
        }
    }
}

/// With no skeleton, each mesh moves with its own node.
void follow_nodes(const Model& model, const ModelPose& pose, PosedMesh& posed) {
    const std::vector<Affine> world = world_matrices(posed_nodes(model, pose));
    for (const SourcePart& part : model.source->parts) {
        const Affine change = world[part.node] * inverse(part.to_bind);
        for (const SourcePrimitive& run : part.primitives) {
            for (std::size_t vertex = run.first_vertex; vertex < run.first_vertex + run.vertex_count;
                 ++vertex) {
                posed.positions[vertex] = transform_point(change, posed.positions[vertex]);
                posed.normals[vertex] = transform_normal(change, posed.normals[vertex]);
            }
        }
    }
}

/// No runtime skins such a model, so its empty weights play no part.
PosedMesh pose_without_skeleton(const Model& model, const ModelPose& pose) {
    Mesh mesh = model.rig.mesh;
    if (pose.clip) {
        apply_morphs(model.morph_targets, model.clips[*pose.clip], pose.seconds, mesh.positions);
    }
    PosedMesh posed{std::move(mesh.positions), std::move(mesh.normals)};
    if (pose.clip) {
        follow_nodes(model, pose, posed);
    }
    return posed;
}

} // namespace

std::vector<Node> posed_nodes(const Model& model, const ModelPose& pose) {
    std::vector<Node> nodes = model.nodes;
    if (pose.clip) {
        for (const Channel& channel : model.clips[*pose.clip].channels) {
            const std::vector<float> v = sample(channel, pose.seconds);
            if (channel.property == Property::translation) {
                nodes[channel.node].translation = {v[0], v[1], v[2]};
            } else if (channel.property == Property::rotation) {
                nodes[channel.node].rotation = unit_rotation({v[0], v[1], v[2], v[3]});
            } else if (channel.property == Property::scale) {
                nodes[channel.node].scale = {v[0], v[1], v[2]};
            }
        }
    }
    for (const LocalTurn& turn : pose.local_turns) {
        Quat& rotation = nodes[model.joint_nodes[turn.joint].node].rotation;
        rotation = rotation * turn_about(turn.axis, turn.degrees);
    }
    return nodes;
}

std::vector<float> morph_amounts(std::span<const MorphTarget> targets, const Clip& clip, float seconds) {
    std::vector<float> amounts(targets.size());
    for (const Channel& channel : clip.channels) {
        for (std::size_t index = 0; index < targets.size() && channel.property == Property::morph_weights;
             ++index) {
            if (const MorphTarget& target = targets[index];
                channel.node == target.node && target.slot < channel.width) {
                amounts[index] += sample(channel, seconds)[target.slot] - target.default_weight;
            }
        }
    }
    return amounts;
}

std::vector<Morph> morphs_of(const Model& model, const Affine& transform) {
    std::vector<Morph> morphs;
    for (const MorphTarget& target : model.morph_targets) {
        for (Vec3& offset : morphs.emplace_back(Morph{target.first_vertex, target.offsets}).offsets) {
            offset = transform_direction(transform, offset);
        }
    }
    return morphs;
}

void apply_morphs(std::span<const MorphTarget> targets, const Clip& clip, float seconds,
                  std::span<Vec3> positions) {
    apply_morphs(targets, morph_amounts(targets, clip, seconds), positions);
}

void apply_morphs(std::span<const MorphTarget> targets, std::span<const float> amounts,
                  std::span<Vec3> positions) {
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const MorphTarget& target = targets[index];
        for (std::size_t at = 0; amounts[index] != 0 && at < target.offsets.size(); ++at) {
            positions[target.first_vertex + at] += target.offsets[at] * amounts[index];
        }
    }
}

std::vector<Affine> world_skinning_matrices(const Model& model, const ModelPose& pose) {
    const std::vector<Affine> world = world_matrices(posed_nodes(model, pose));
    std::vector<Affine> matrices;
    matrices.reserve(model.joint_nodes.size());
    for (const JointNode& joint : model.joint_nodes) {
        matrices.push_back(world[joint.node] * joint.inverse_bind);
    }
    apply_motions(model.rig.skeleton, pose.motions, matrices);
    return matrices;
}

PosedMesh pose_model(const Model& model, const ModelPose& pose, Backend& backend, SkinMethod method,
                     WeightUse use) {
    if (model.joint_nodes.empty()) {
        return pose_without_skeleton(model, pose);
    }
    // Skinning happens in bind space. There "at rest" means not moved, and the matrices are free of the
    // model's overall scale, which dual quaternions cannot hold.
    std::vector<Affine> matrices = world_skinning_matrices(model, pose);
    const Affine to_bind = inverse(model.placement);
    for (Affine& matrix : matrices) {
        matrix = to_bind * matrix;
    }
    PosedMesh posed;
    const auto skinner = backend.prepare_morphing(model.rig.mesh, model.rig.weights, use,
                                                  pose.clip ? morphs_of(model) : std::vector<Morph>());
    if (pose.clip) {
        skinner->morph(morph_amounts(model.morph_targets, model.clips[*pose.clip], pose.seconds));
    }
    skinner->skin(matrices, method, posed);

    // A runtime blends world matrices, so a raw sum scales the placement's offset as well.
    const bool raw_sums = use == WeightUse::raw && method == SkinMethod::linear;
    for (std::size_t vertex = 0; vertex < posed.positions.size(); ++vertex) {
        const float sum = raw_sums ? weight_sum(model.rig.weights[vertex]) : 1;
        posed.positions[vertex] =
            transform_direction(model.placement, posed.positions[vertex]) + model.placement.origin * sum;
    }
    transform_normals(model.placement, posed.normals);
    return posed;
}

} // namespace weightroom
