#pragma once

// The glTF document behind a Model. Only engine/io includes this.

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/model.h"
#include "engine/io/model_file.h"

namespace weightroom {

/// How one of the file's skins maps onto the rig.
struct SourceSkin {
    std::vector<JointId> joints;       ///< For each of the skin's slots.
    std::vector<Affine> inverse_binds; ///< For each slot, as in the file.
    Affine to_bind;                    ///< From the space of the skin's meshes to bind space.
};

/// A run of the rig's vertices that came from one primitive.
struct SourcePrimitive {
    std::size_t index = 0; ///< In its mesh.
    VertexId first_vertex = 0;
    std::size_t vertex_count = 0;
};

/// One node's mesh, as part of the rig's skin.
struct SourcePart {
    NodeId node = 0;
    Affine to_bind; ///< From the mesh's own space.
    std::vector<SourcePrimitive> primitives;
};

/// An image that lay in a file of its own, read so that an export can carry it.
struct LooseImage {
    std::size_t index = 0;
    std::string mime_type;
    std::string bytes;
};

struct GltfSource {
    std::string json; ///< As in the file, but for compression, which is undone.
    /// Geometry, nodes, skins and clips. Every buffer view lies inside its buffer; no other index is checked.
    tinygltf::Model gltf;
    std::vector<LooseImage> loose_images;
    std::vector<SourceSkin> skins;
    std::vector<SourcePart> parts;
    bool was_compressed = false;
    bool is_vrm = false;
    bool faces_back = false; ///< Towards -Z, as VRM 0 has it.
};

/// Half a turn about Y, between a model that faces back and one that faces the front.
inline constexpr Affine about_face{.x = {-1, 0, 0}, .z = {0, 0, -1}};

/// Fills `json`, `gltf` and `loose_images` from a file's bytes and the files that they name in `folder`.
GltfSource load_source(std::string_view bytes, const Folder& folder, std::vector<std::string>& warnings);

/// Empty for what is no picture, so that a model cannot name any other file and have an export carry it off.
std::string image_mime_type(std::string_view bytes);

/// A document for a model that came from no file: its nodes, and one mesh that is not skinned yet.
GltfSource source_for(const Model& model);

/// The JSON for a new document, short of its buffers.
std::string json_of(const tinygltf::Model& gltf);

enum class GltfForm : std::uint8_t { binary, text };

/// The bytes of a file that holds `edited`, and all else that the source's JSON and images held.
std::string document_bytes(const GltfSource& source, tinygltf::Model edited, GltfForm form);

/// The entry that an index from the file names. `what` is the list's singular: "node".
template <typename List>
auto& entry(List& list, int index, std::string_view what) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
        throw damaged(fmt::format("it refers to {} {}, and has only {}", what, index, list.size()));
    }
    return list[static_cast<std::size_t>(index)];
}

/// What tinygltf holds for an index that the file leaves out.
inline constexpr int absent = -1;

} // namespace weightroom
