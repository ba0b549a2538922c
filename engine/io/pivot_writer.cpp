#include "engine/io/pivot_writer.h"

#include <algorithm>
#include <utility>

#include "engine/io/accessor.h"

namespace weightroom {
namespace {

constexpr const char* light_extension = "KHR_lights_punctual";

/// Null for a node that has none.
const Vec3* shift_of(const std::map<NodeId, Vec3>& shifts, int node) {
    const auto found = node == absent ? shifts.end() : shifts.find(static_cast<NodeId>(node));
    return found == shifts.end() ? nullptr : &found->second;
}

void shift_node(tinygltf::Node& node, Vec3 shift) {
    constexpr std::size_t matrix_origin = 12;
    if (node.matrix.empty()) {
        node.translation.resize(3);
    }
    double* const origin = node.matrix.empty() ? node.translation.data() : &node.matrix[matrix_origin];
    origin[0] += shift.x;
    origin[1] += shift.y;
    origin[2] += shift.z;
}

void shift_inverse_binds(tinygltf::Model& gltf, tinygltf::Skin& skin, const std::map<NodeId, Vec3>& origins) {
    if (std::ranges::none_of(skin.joints, [&](int node) { return shift_of(origins, node) != nullptr; })) {
        return;
    }
    const int spare = std::exchange(skin.inverseBindMatrices, absent);
    const std::vector<float> numbers =
        spare == absent ? std::vector<float>()
                        : read_finite(gltf, spare, TINYGLTF_TYPE_MAT4, "inverse bind matrices");
    std::vector<Affine> matrices(skin.joints.size());
    for (std::size_t slot = 0; slot < matrices.size(); ++slot) {
        if (spare != absent) {
            matrices[slot] = as_affine(std::span(numbers).subspan(16 * slot));
        }
        if (const Vec3* origin = shift_of(origins, skin.joints[slot])) {
            matrices[slot].origin -= *origin;
        }
    }
    skin.inverseBindMatrices = store_matrices(gltf, matrices, spare);
}

void shift_keys(tinygltf::Model& gltf, tinygltf::Animation& clip, tinygltf::AnimationChannel& channel,
                Vec3 shift) {
    if (std::ranges::count(clip.channels, channel.sampler, &tinygltf::AnimationChannel::sampler) > 1) {
        tinygltf::AnimationSampler own = entry(clip.samplers, channel.sampler, "sampler");
        channel.sampler = static_cast<int>(clip.samplers.size());
        clip.samplers.push_back(std::move(own));
    }
    tinygltf::AnimationSampler& sampler = entry(clip.samplers, channel.sampler, "sampler");
    const int spare = std::exchange(sampler.output, absent);
    std::vector<Vec3> keys = as_vectors(read_finite(gltf, spare, TINYGLTF_TYPE_VEC3, "key values"));
    // A spline's value lies between its two tangents, which a constant shift leaves as they are.
    const std::size_t stride = sampler.interpolation == "CUBICSPLINE" ? 3 : 1;
    for (std::size_t key = stride / 2; key < keys.size(); key += stride) {
        keys[key] += shift;
    }
    sampler.output =
        store_accessor(gltf, {.bytes = std::as_bytes(std::span(keys)), .type = TINYGLTF_TYPE_VEC3}, spare);
}

/// A prop, a camera or a light on the joint's own node would slide with it, so it goes to a new child.
void leave_contents(tinygltf::Model& gltf, NodeId joint, Vec3 origin) {
    tinygltf::Node& holder = gltf.nodes[joint];
    tinygltf::Node child;
    child.camera = std::exchange(holder.camera, absent);
    if (holder.skin == absent) {
        child.mesh = std::exchange(holder.mesh, absent);
        child.weights = std::exchange(holder.weights, {});
    }
    child.extensions.insert(holder.extensions.extract(light_extension));
    if (child.mesh == absent && child.camera == absent && child.extensions.empty()) {
        return;
    }
    child.name = holder.name + "_prop";
    shift_node(child, -origin);
    const auto index = static_cast<int>(gltf.nodes.size());
    holder.children.push_back(index);
    for (tinygltf::Animation& clip : gltf.animations) {
        for (tinygltf::AnimationChannel& channel : clip.channels) {
            if (child.mesh != absent && channel.target_path == "weights" &&
                channel.target_node == static_cast<int>(joint)) {
                channel.target_node = index;
            }
        }
    }
    gltf.nodes.push_back(std::move(child));
}

} // namespace

void write_pivots(tinygltf::Model& gltf, const PivotShifts& shifts) {
    for (const auto& [node, shift] : shifts.translations) {
        shift_node(gltf.nodes[node], shift);
    }
    for (tinygltf::Skin& skin : gltf.skins) {
        shift_inverse_binds(gltf, skin, shifts.origins);
    }
    for (tinygltf::Animation& clip : gltf.animations) {
        for (tinygltf::AnimationChannel& channel : clip.channels) {
            const Vec3* shift = shift_of(shifts.translations, channel.target_node);
            if (shift != nullptr && channel.target_path == "translation") {
                shift_keys(gltf, clip, channel, *shift);
            }
        }
    }
    for (const auto& [node, origin] : shifts.origins) {
        leave_contents(gltf, node, origin);
    }
}

} // namespace weightroom
