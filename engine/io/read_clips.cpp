#include <algorithm>

#include "engine/io/accessor.h"
#include "engine/io/channel_names.h"
#include "engine/io/read_steps.h"

namespace weightroom {
namespace {

Interpolation interpolation_named(const std::string& name) {
    for (std::size_t index = 0; index < interpolation_names.size(); ++index) {
        if (name == interpolation_names[index]) {
            return static_cast<Interpolation>(index);
        }
    }
    throw damaged(fmt::format("a clip uses the unknown interpolation \"{}\"", name));
}

Channel read_channel(const tinygltf::Model& gltf, const tinygltf::Animation& animation,
                     const tinygltf::AnimationChannel& source, const ChannelPath& path) {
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
            for (const ChannelPath& path : channel_paths) {
                if (channel.target_path == path.name && channel.target_node != absent) {
                    clip.channels.push_back(read_channel(gltf, animation, channel, path));
                }
            }
        }
    }
    return clips;
}

} // namespace weightroom
