#pragma once

// The steps of `write_rigged`. Only engine/io includes this.

#include <map>
#include <set>

#include "engine/io/kept_rig.h"
#include "engine/io/write_steps.h"

namespace weightroom {

/// Where the armature is in the document that is being written.
struct RigLayout {
    /// Its nodes, the armature's joints among them, the weights and the spaces. Upright space is the
    /// RiggedModel's. It has no mesh and no clip.
    Model model;
    GltfSource source;       ///< Its skins and parts alone.
    bool rebuilt = false;    ///< Whether the joints' nodes are no longer the file's.
    std::set<NodeId> moved;  ///< Nodes whose old keys no longer fit them.
    std::set<NodeId> unused; ///< Nodes that nothing hangs from or shows any more.
};

/// Gives the armature nodes of its own and one skin, puts the skin's vertices in the armature's space, and
/// hangs all else where it was.
RigLayout rebuild_rig(const Model& model, const GltfSource& source, const RiggedModel& rigged,
                      tinygltf::Model& gltf);

/// Carries the part's positions, normals, tangents and morph targets through the matrix.
void move_vertices(const Model& model, const SourcePart& part, const Affine& matrix, tinygltf::Model& gltf);

/// A morph target that a corrective's driver sets.
struct DrivenSlot {
    std::size_t slot = 0;
    std::size_t shape = 0; ///< Among the RiggedModel's.
};

struct NodeMorphs {
    std::vector<float> defaults; ///< For each of its slots, the new ones too.
    std::vector<DrivenSlot> driven;
};

struct WrittenShapes {
    std::map<NodeId, NodeMorphs> nodes;
    bool any_new = false; ///< Whether a morph target was added or changed.
};

/// Stores each shape that the file does not have as it is.
WrittenShapes write_shapes(const Model& model, const RiggedModel& rigged, const RigLayout& layout,
                           tinygltf::Model& gltf);

/// Brings the file's clips up to date, and appends the takes. Returns whether any of the file's keys went.
bool write_clips(const Model& model, const RiggedModel& rigged, const RigLayout& layout,
                 const WrittenShapes& shapes, tinygltf::Model& gltf);

/// Drops the clips that have no channel left.
void drop_empty_clips(nlohmann::json& document);

/// Drops those nodes, and the data that nothing refers to. A document with an extension that may hold such a
/// number is left as it is.
void drop_unused(nlohmann::json& document, std::string& buffer, const std::set<NodeId>& nodes);

} // namespace weightroom
