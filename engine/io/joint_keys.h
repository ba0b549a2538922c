#pragma once

// From a motion, as matrices for each joint, to keys on the joints' nodes. Only engine/io includes this.

#include <functional>

#include "engine/io/model.h"

namespace weightroom {

/// Where a node is in its parent.
struct NodePlace {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
};

struct KeyedMoment {
    float seconds = 0;
    std::vector<NodePlace> places; ///< For each of the keyer's nodes.
    std::vector<float> amounts;    ///< Of the shapes, as their drivers set them.
};

class JointKeyer {
public:
    /// Reads the model's nodes, joints and spaces, and the model outlives this. `size` is the upright skin's.
    JointKeyer(const Model& model, float size);

    /// Each joint's matrix is from the upright bind pose. `nodes` has the places of the nodes that are not
    /// joints.
    KeyedMoment moment(float seconds, std::span<const Affine> matrices, std::span<const Node> nodes) const;

    /// The moments at those times, and as many between them as it takes for straight keys to follow the
    /// motion.
    std::vector<KeyedMoment> follow(std::span<const float> times,
                                    const std::function<KeyedMoment(float)>& moment_at) const;

    /// All three for each joint, still ones too: Blender leaves what a clip does not key as the last clip had
    /// it.
    std::vector<Channel> channels(std::span<const KeyedMoment> moments) const;

private:
    /// A joint's node, or one above it.
    struct Link {
        NodeId node = 0;
        std::optional<std::size_t> parent; ///< An earlier link.
        std::optional<JointId> joint;
        Affine frame;         ///< From a joint's node to the upright bind pose.
        float least_move = 0; ///< In its parent's units.
    };

    float miss_between(const KeyedMoment& from, const KeyedMoment& middle, const KeyedMoment& to) const;

    const Model& model_;
    float size_;
    Affine to_world_; ///< From upright space.
    std::vector<Link> links_;
};

} // namespace weightroom
