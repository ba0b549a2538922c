#pragma once

// Only engine/io includes this.

#include <map>
#include <optional>

#include "engine/io/source.h"

namespace weightroom {

/// Keeps the skins of a document that is being written able to name every joint that the weights use. Joints
/// that a skin already lists keep their slots.
class SkinWriter {
public:
    SkinWriter(const Model& model, const GltfSource& source, tinygltf::Model& gltf);

    /// The skin for the part's node, which gets one if it has none yet.
    std::size_t skin_of(const SourcePart& part);
    /// Where the skin lists the joint. It is appended if need be.
    JointId slot_of(std::size_t skin, JointId joint);
    /// A joint that never moves: the model's own `neutral_bone`, or else a new one after all the others.
    JointId neutral_joint();
    /// Stores the skins that grew. Call once, last.
    void finish();

private:
    JointId find_slot(std::size_t skin, JointId joint);
    JointId append_slot(std::size_t skin, JointId joint);
    void give_common_root(const tinygltf::Skin& skin);

    const Model& model_;
    tinygltf::Model& gltf_;
    std::vector<JointNode> joints_;
    std::vector<SourceSkin> skins_;
    std::vector<bool> grown_;
    std::map<std::pair<std::size_t, JointId>, JointId> slots_; ///< By skin and joint, as they are found.
    std::optional<JointId> neutral_;
};

} // namespace weightroom
