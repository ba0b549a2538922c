#include <algorithm>

#include "engine/io/accessor.h"
#include "engine/io/import/fbx_tree.h"
#include "engine/io/limits.h"
#include "engine/turns.h"

namespace weightroom {
namespace {

/// A node that turns about a pivot moves along an arc, which glTF can only follow in steps.
constexpr float pivot_keys_per_second = 60;

std::vector<float> values_of(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

std::vector<float> values_of(const aiQuaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

Quat rotation_in(const std::vector<float>& v) {
    return unit_rotation({v[0], v[1], v[2], v[3]});
}

/// One of Assimp's nodes, over the time of a clip.
struct Track {
    std::array<Channel, 3> channels; ///< Translation, rotation and scale.

    Affine at(float seconds, Quat last_turn = {}) const {
        const std::vector<float> t = sample(channels[0], seconds);
        const std::vector<float> s = sample(channels[2], seconds);
        return compose({t[0], t[1], t[2]}, rotation_in(sample(channels[1], seconds)) * last_turn,
                       {s[0], s[1], s[2]});
    }
};

/// In order, from 0 on, and with no time twice.
std::vector<float> tidied(std::vector<float> times) {
    for (float& time : times) {
        time = std::fmax(time, 0.0F);
    }
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

class ClipBuilder {
public:
    ClipBuilder(const aiAnimation& take, const FbxTree& tree, tinygltf::Model& gltf)
        : take_(take), tree_(tree), gltf_(gltf) {}

    void build() {
        for (const aiNodeAnim* keys : std::span(take_.mChannels, take_.mNumChannels)) {
            if (keys->mNumPositionKeys > 0 && keys->mNumRotationKeys > 0 && keys->mNumScalingKeys > 0) {
                tracks_[keys->mNodeName.C_Str()].channels = {
                    channel_of(std::span(keys->mPositionKeys, keys->mNumPositionKeys), Property::translation),
                    channel_of(std::span(keys->mRotationKeys, keys->mNumRotationKeys), Property::rotation),
                    channel_of(std::span(keys->mScalingKeys, keys->mNumScalingKeys), Property::scale)};
            }
        }
        for (NodeId node = 1; node < tree_.nodes.size(); ++node) {
            add_node(node);
        }
        for (const aiMeshMorphAnim* keys : std::span(take_.mMorphMeshChannels, take_.mNumMorphMeshChannels)) {
            add_shapes(*keys);
        }
        if (!clip_.channels.empty()) {
            clip_.name = as_utf8(take_.mName.C_Str());
            gltf_.animations.push_back(std::move(clip_));
        }
    }

private:
    float seconds(double ticks) const {
        return static_cast<float>(take_.mTicksPerSecond > 0 ? ticks / take_.mTicksPerSecond : ticks);
    }

    template <typename Key>
    Channel channel_of(std::span<Key> keys, Property property) const {
        Channel channel{.property = property};
        for (const Key& key : keys) {
            const std::vector<float> values = values_of(key.mValue);
            channel.width = values.size();
            channel.times.push_back(seconds(key.mTime));
            channel.values.insert(channel.values.end(), values.begin(), values.end());
        }
        return channel;
    }

    const Track* track_of(const aiNode& link) const {
        const auto found = tracks_.find(link.mName.C_Str());
        return found == tracks_.end() ? nullptr : &found->second;
    }

    /// Assimp keys either the helpers, or else the node itself with the whole chain folded in. In that it
    /// applies the post-rotation where its inverse belongs, so the inverse is applied twice more here.
    Affine local_at(const FbxNode& node, float time) const {
        Affine local;
        Quat inverse_post;
        for (const aiNode* link : node.chain) {
            const Track* const track = track_of(*link);
            if (track != nullptr && link == &node.itself()) {
                return track->at(time, inverse_post * inverse_post);
            }
            const Affine matrix = track != nullptr ? track->at(time) : affine_of(link->mTransformation);
            inverse_post = helper_role(*link) == "PostRotation" ? turn_in(matrix) : inverse_post;
            local = local * matrix;
        }
        return local;
    }

    std::vector<float> times_of(const FbxNode& node) const {
        std::vector<float> times;
        for (const aiNode* link : node.chain) {
            if (const Track* const track = track_of(*link)) {
                for (const Channel& channel : track->channels) {
                    times.insert(times.end(), channel.times.begin(), channel.times.end());
                }
            }
        }
        times = tidied(std::move(times));
        const auto is_pivot = [](const aiNode* link) { return helper_role(*link) == "RotationPivot"; };
        if (!times.empty() && std::any_of(node.chain.begin(), node.chain.end(), is_pivot)) {
            const auto steps =
                static_cast<std::size_t>(std::fmin(times.back() * pivot_keys_per_second, 1e9F));
            check_limit(steps, key_limit);
            for (std::size_t step = 1; step < steps; ++step) {
                times.push_back(static_cast<float>(step) / pivot_keys_per_second);
            }
        }
        return tidied(std::move(times));
    }

    template <typename Value>
    void add_channel(NodeId node, const char* path, int times, const std::vector<Value>& values, int type) {
        tinygltf::AnimationChannel& channel = clip_.channels.emplace_back();
        channel.sampler = static_cast<int>(clip_.samplers.size());
        channel.target_node = static_cast<int>(node);
        channel.target_path = path;
        clip_.samplers.emplace_back().input = times;
        clip_.samplers.back().output =
            store_accessor(gltf_, {.bytes = std::as_bytes(std::span(values)), .type = type});
    }

    void add_node(NodeId node) {
        const std::vector<float> times = times_of(tree_.sources[node]);
        if (times.empty()) {
            return;
        }
        std::vector<Vec3> translations;
        std::vector<Quat> rotations;
        std::vector<Vec3> scales;
        for (const float time : times) {
            const Node key =
                with_transform({}, in_metres(local_at(tree_.sources[node], time), tree_.metres_per_unit));
            // Neighbouring keys stay in one hemisphere, for players that blend them without looking.
            const Quat q = key.rotation;
            const Quat last = rotations.empty() ? q : rotations.back();
            const bool opposed = q.x * last.x + q.y * last.y + q.z * last.z + q.w * last.w < 0;
            translations.push_back(key.translation);
            rotations.push_back(opposed ? Quat{-q.x, -q.y, -q.z, -q.w} : q);
            scales.push_back(key.scale);
        }
        const int stored = store_times(gltf_, times);
        add_channel(node, "translation", stored, translations, TINYGLTF_TYPE_VEC3);
        add_channel(node, "rotation", stored, rotations, TINYGLTF_TYPE_VEC4);
        add_channel(node, "scale", stored, scales, TINYGLTF_TYPE_VEC3);
    }

    /// Assimp names these "node*0". Each key holds only the shapes that are keyed at its time.
    void add_shapes(const aiMeshMorphAnim& keys) {
        const std::string name = keys.mName.C_Str();
        const auto node = tree_.named.find(name.substr(0, name.rfind('*')));
        if (node == tree_.named.end() || gltf_.nodes[node->second].mesh == absent) {
            return;
        }
        const tinygltf::Mesh& mesh = entry(gltf_.meshes, gltf_.nodes[node->second].mesh, "mesh");
        std::vector<Channel> shapes(mesh.primitives.front().targets.size(),
                                    {.property = Property::morph_weights, .width = 1});
        std::vector<float> times;
        for (const aiMeshMorphKey& key : std::span(keys.mKeys, keys.mNumKeys)) {
            for (std::size_t at = 0; at < key.mNumValuesAndWeights; ++at) {
                if (key.mValues[at] < shapes.size()) {
                    times.push_back(seconds(key.mTime));
                    shapes[key.mValues[at]].times.push_back(times.back());
                    shapes[key.mValues[at]].values.push_back(static_cast<float>(key.mWeights[at]));
                }
            }
        }
        times = tidied(std::move(times));
        std::vector<float> weights;
        for (const float time : times) {
            for (const Channel& shape : shapes) {
                weights.push_back(shape.times.empty() ? 0 : sample(shape, time).front());
            }
        }
        if (!weights.empty()) {
            add_channel(node->second, "weights", store_times(gltf_, times), weights, TINYGLTF_TYPE_SCALAR);
        }
    }

    const aiAnimation& take_;
    const FbxTree& tree_;
    tinygltf::Model& gltf_;
    std::map<std::string, Track> tracks_;
    tinygltf::Animation clip_;
};

} // namespace

void add_fbx_clips(const aiScene& scene, const FbxTree& tree, tinygltf::Model& gltf) {
    for (const aiAnimation* take : std::span(scene.mAnimations, scene.mNumAnimations)) {
        ClipBuilder(*take, tree, gltf).build();
    }
}

} // namespace weightroom
