#include <algorithm>

#include "engine/controls/solve.h"
#include "engine/io/accessor.h"
#include "engine/io/channel_names.h"
#include "engine/io/joint_keys.h"
#include "engine/io/posing.h"
#include "engine/io/primitive.h"
#include "engine/io/rig_layout.h"

namespace weightroom {
namespace {

/// Every key's time. A step gets one just before it too, so that straight keys can make the same jump.
std::vector<float> key_times_of(const Clip& clip) {
    constexpr float instant = 1e-4F; // In seconds: too short to see, and long enough for a float to hold.
    std::vector<float> times;
    for (const Channel& channel : clip.channels) {
        times.insert(times.end(), channel.times.begin(), channel.times.end());
        for (std::size_t key = 1; key < channel.times.size() && channel.interpolation == Interpolation::step;
             ++key) {
            const float before = channel.times[key] - instant;
            if (before > channel.times[key - 1] &&
                sample(channel, before) != sample(channel, channel.times[key])) {
                times.push_back(before);
            }
        }
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

/// Null if it has none.
const Channel* morph_keys_of(const Clip& clip, NodeId node) {
    const auto found = std::ranges::find_if(clip.channels, [&](const Channel& channel) {
        return channel.node == node && channel.property == Property::morph_weights;
    });
    return found == clip.channels.end() ? nullptr : &*found;
}

/// With the default for each slot that it lacks.
Channel widened(const Channel& channel, std::span<const float> defaults) {
    Channel wide = channel;
    wide.width = defaults.size();
    wide.values.clear();
    for (std::size_t row = 0; row < channel.values.size() / channel.width; ++row) {
        const bool tangent = channel.interpolation == Interpolation::cubic_spline && row % 3 != 1;
        for (std::size_t slot = 0; slot < wide.width; ++slot) {
            wide.values.push_back(slot < channel.width ? channel.values[row * channel.width + slot]
                                  : tangent            ? 0
                                                       : defaults[slot]);
        }
    }
    return wide;
}

class ClipWriter {
public:
    ClipWriter(const Model& model, const RiggedModel& rigged, const RigLayout& layout,
               const WrittenShapes& shapes, tinygltf::Model& gltf)
        : model_(model),
          rigged_(rigged),
          layout_(layout),
          shapes_(shapes),
          gltf_(gltf),
          kept_(kept_rig(model)),
          keyer_(layout.model,
                 bounds_of(model.rig.mesh.positions).diagonal() * length((rigged.refit * model.upright).x)) {
        for (const Bone& bone : rigged.armature.bones) {
            if (bone.origin && *bone.origin < model.joint_nodes.size()) {
                for (std::optional<NodeId> at = model.joint_nodes[*bone.origin].node;
                     at && movers_.insert(*at).second;) {
                    at = model.nodes[*at].parent;
                }
            }
        }
    }

    /// Returns whether any of its keys went.
    bool update(std::size_t index) {
        const Clip& clip = model_.clips[index];
        const Armature armature = kept_ && is_baked(model_, index)
                                      ? without_kept_constraints(rigged_.armature, *kept_)
                                      : rigged_.armature;
        const bool moves = std::ranges::any_of(clip.channels, [&](const Channel& channel) {
            return channel.property != Property::morph_weights && movers_.contains(channel.node);
        });
        const bool rekeyed = moves && (layout_.rebuilt || !armature.constraints.empty());
        std::vector<KeyedMoment> moments;
        if (rekeyed || (moves && drivers_changed())) {
            moments = keyer_.follow(key_times_of(clip), [&](float seconds) {
                const auto frame = file_clip_matrices(model_, rigged_.refit, armature, index, seconds);
                return moment_of(seconds, armature, frame,
                                 layout_.rebuilt ? layout_.model.nodes
                                                 : posed_nodes(model_, {.clip = index, .seconds = seconds}));
            });
        }
        std::vector<Channel> channels = morph_channels(clip, moments);
        tinygltf::Animation& animation = gltf_.animations[index];
        const bool went = drop_channels(animation, channels, rekeyed || layout_.rebuilt);
        if (rekeyed) {
            std::ranges::move(keyer_.channels(moments), std::back_inserter(channels));
        }
        store(animation, channels);
        if (moves) {
            mark_baked(animation);
        }
        return went;
    }

    void append(const Take& take) {
        Armature armature = rigged_.armature;
        if (take.solved) {
            armature.constraints.clear();
        }
        std::vector<KeyedMoment> moments;
        for (std::size_t frame = 0; frame < take.frames.size(); ++frame) {
            const float seconds = static_cast<float>(frame) / take.frames_per_second;
            moments.push_back(moment_of(seconds, armature, matrices_at(take, armature.skeleton, seconds),
                                        layout_.model.nodes));
        }
        tinygltf::Animation animation;
        const std::string stem = take.name.empty() ? "Take" : take.name;
        animation.name = stem;
        for (int number = 2;
             std::ranges::count(gltf_.animations, animation.name, &tinygltf::Animation::name) > 0; ++number) {
            animation.name = fmt::format("{} {}", stem, number);
        }
        store(animation, keyer_.channels(moments));
        store(animation, take_morphs(moments));
        mark_baked(animation);
        gltf_.animations.push_back(std::move(animation));
    }

private:
    KeyedMoment moment_of(float seconds, const Armature& armature, std::vector<Affine> frame,
                          std::span<const Node> nodes) const {
        if (!armature.constraints.empty()) {
            frame = constrained_matrices(armature, with_handles_following(armature, frame));
        }
        KeyedMoment moment = keyer_.moment(seconds, frame, nodes);
        moment.amounts = shape_amounts(rigged_.shapes, {}, armature.skeleton, frame);
        return moment;
    }

    bool drivers_changed() const {
        return std::ranges::any_of(rigged_.shapes, [&](const auto& shape) {
            return shape->driver && (shapes_.any_new || !kept_ || !kept_->drivers.contains(shape->name) ||
                                     kept_->drivers.at(shape->name) != shape->driver);
        });
    }

    /// The clip's own morph weights at each moment, with each corrective's from its driver.
    Channel driven_channel(NodeId node, const NodeMorphs& morphs, const Channel* own,
                           std::span<const KeyedMoment> moments) const {
        Channel channel{.node = node, .property = Property::morph_weights, .width = morphs.defaults.size()};
        for (const KeyedMoment& moment : moments) {
            std::vector<float> row = morphs.defaults;
            if (own != nullptr) {
                std::copy_n(sample(*own, moment.seconds).begin(), std::min(own->width, row.size()),
                            row.begin());
            }
            for (const DrivenSlot& driven : morphs.driven) {
                row[driven.slot] = morphs.defaults[driven.slot] + moment.amounts[driven.shape];
            }
            channel.times.push_back(moment.seconds);
            channel.values.insert(channel.values.end(), row.begin(), row.end());
        }
        return channel;
    }

    /// Those that are new or must change.
    std::vector<Channel> morph_channels(const Clip& clip, std::span<const KeyedMoment> moments) const {
        std::vector<Channel> channels;
        for (const auto& part : shapes_.nodes) {
            const NodeMorphs& morphs = part.second;
            const Channel* own = morph_keys_of(clip, part.first);
            if (!morphs.driven.empty() && !moments.empty()) {
                channels.push_back(driven_channel(part.first, morphs, own, moments));
            } else if (own != nullptr && own->width < morphs.defaults.size()) {
                channels.push_back(widened(*own, morphs.defaults));
            }
        }
        return channels;
    }

    /// Shapes that another clip keys are held at their defaults, for the reason that still joints are keyed.
    std::vector<Channel> take_morphs(std::span<const KeyedMoment> moments) const {
        std::vector<Channel> channels;
        for (const auto& part : shapes_.nodes) {
            const bool keyed = std::ranges::any_of(
                model_.clips, [&](const Clip& clip) { return morph_keys_of(clip, part.first) != nullptr; });
            if (!part.second.defaults.empty() && (keyed || !part.second.driven.empty())) {
                channels.push_back(driven_channel(part.first, part.second, nullptr, moments));
            }
        }
        return channels;
    }

    /// Drops those that `morphs` replace, and if asked the keys of the nodes that moved.
    bool drop_channels(tinygltf::Animation& animation, std::span<const Channel> morphs,
                       bool moved_too) const {
        const auto dropped =
            std::erase_if(animation.channels, [&](const tinygltf::AnimationChannel& channel) {
                const auto node = static_cast<NodeId>(channel.target_node);
                return channel.target_path == "weights"
                           ? layout_.unused.contains(node) ||
                                 std::ranges::count(morphs, node, &Channel::node) > 0
                           : moved_too && layout_.moved.contains(node);
            });
        if (dropped == 0) {
            return false;
        }
        std::vector<tinygltf::AnimationSampler> samplers;
        for (tinygltf::AnimationChannel& channel : animation.channels) {
            samplers.push_back(entry(animation.samplers, channel.sampler, "sampler"));
            channel.sampler = static_cast<int>(samplers.size()) - 1;
        }
        animation.samplers = std::move(samplers);
        return true;
    }

    int times_accessor(const std::vector<float>& times) {
        const auto [known, fresh] = stored_times_.try_emplace(times);
        if (fresh) {
            known->second = store_times(gltf_, times);
        }
        return known->second;
    }

    void store(tinygltf::Animation& animation, const std::vector<Channel>& channels) {
        for (const Channel& channel : channels) {
            const ChannelPath& path = channel_paths[static_cast<std::size_t>(channel.property)];
            tinygltf::AnimationChannel& written = animation.channels.emplace_back();
            written.sampler = static_cast<int>(animation.samplers.size());
            written.target_node = static_cast<int>(channel.node);
            written.target_path = path.name;
            tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
            sampler.interpolation = interpolation_names[static_cast<std::size_t>(channel.interpolation)];
            sampler.input = times_accessor(channel.times);
            sampler.output =
                store_accessor(gltf_, {.bytes = std::as_bytes(std::span(channel.values)), .type = path.type});
            // glTF lets no clip key a node that is given as a matrix.
            if (!gltf_.nodes[channel.node].matrix.empty()) {
                store_transform(gltf_.nodes[channel.node], layout_.model.nodes[channel.node]);
            }
        }
    }

    void mark_baked(tinygltf::Animation& animation) const {
        set_extra(animation.extras, baked_clip_key,
                  rigged_.armature.constraints.empty() ? tinygltf::Value() : tinygltf::Value(true));
    }

    const Model& model_;
    const RiggedModel& rigged_;
    const RigLayout& layout_;
    const WrittenShapes& shapes_;
    tinygltf::Model& gltf_;
    std::optional<KeptRig> kept_;
    JointKeyer keyer_;
    std::set<NodeId> movers_; ///< The file's nodes whose keys move a joint that survives.
    std::map<std::vector<float>, int> stored_times_;
};

} // namespace

bool write_clips(const Model& model, const RiggedModel& rigged, const RigLayout& layout,
                 const WrittenShapes& shapes, tinygltf::Model& gltf) {
    ClipWriter writer(model, rigged, layout, shapes, gltf);
    bool went = false;
    for (std::size_t clip = 0; clip < std::min(model.clips.size(), gltf.animations.size()); ++clip) {
        went |= writer.update(clip);
    }
    for (const auto& take : rigged.takes) {
        writer.append(*take);
    }
    return went;
}

} // namespace weightroom
