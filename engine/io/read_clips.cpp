#include <algorithm>

#include "engine/io/accessor.h"
#include "engine/io/read_steps.h"

namespace weightroom {
namespace {

struct Path {
    std::string_view name;
    Property property;
    int type;
    std::size_t width; ///< 0 where the node's morph targets decide.
};

constexpr std::array paths{Path{"translation", Property::translation, TINYGLTF_TYPE_VEC3, 3},
                           Path{"rotation", Property::rotation, TINYGLTF_TYPE_VEC4, 4},
                           Path{"scale", Property::scale, TINYGLTF_TYPE_VEC3, 3},
                           Path{"weights", Property::morph_weights, TINYGLTF_TYPE_SCALAR, 0}};

Interpolation interpolation_named(const std::string& name) {
    if (name == "LINEAR") {
        return Interpolation::linear;
    }
    if (name == "STEP") {
        return Interpolation::step;
    }
    if (name == "CUBICSPLINE") {
        return Interpolation::cubic_spline;
    }
    throw damaged(fmt::format("a clip uses the unknown interpolation \"{}\"", name));
}

Channel read_channel(const tinygltf::Model& gltf, const tinygltf::Animation& animation,
                     const tinygltf::AnimationChannel& source, const Path& path) {
    entry(gltf.nodes, source.target_node, "node");
    const tinygltf::AnimationSampler& sampler = entry(animation.samplers, source.sampler, "sampler");
    Channel channel{.node = static_cast<NodeId>(source.target_node),
                    .property = path.property,
                    .interpolation = interpolation_named(sampler.interpolation),
                    .times = read_finite(gltf, sampler.input, TINYGLTF_TYPE_SCALAR, "key times"),
                    .values = read_finite(gltf, sampler.output, path.type, "key values")};
    if (channel.times.empty() || !std::is_sorted(channel.times.begin(), channel.times.end())) {
        throw damaged(
            fmt::format("the key times of clip \"{}\" are missing or out of order", animation.name));
    }
    const std::size_t values =
        channel.times.size() * (channel.interpolation == Interpolation::cubic_spline ? 3 : 1);
    channel.width = path.width == 0 ? channel.values.size() / values : path.width;
    if (channel.width == 0 || channel.values.size() != values * channel.width) {
        throw damaged(fmt::format("clip \"{}\" does not have one value for each key time", animation.name));
    }
    return channel;
}

} // namespace

std::vector<Clip> read_clips(const tinygltf::Model& gltf) {
    std::vector<Clip> clips;
    for (const tinygltf::Animation& animation : gltf.animations) {
        Clip& clip = clips.emplace_back(Clip{.name = animation.name});
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            // Any other path belongs to an extension, and moves no skin.
            for (const Path& path : paths) {
                if (channel.target_path == path.name && channel.target_node != absent) {
                    clip.channels.push_back(read_channel(gltf, animation, channel, path));
                }
            }
        }
    }
    return clips;
}

} // namespace weightroom
