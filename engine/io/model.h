#pragma once

// A model is a rig together with what its file says around it. Three spaces meet here:
// bind space, where the skin and the skeleton were tied together and where Model::rig lies; the world, where
// the file's nodes put it; and upright space, which is the world with the rig standing in its bind pose.

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/clip.h"
#include "engine/io/nodes.h"
#include "engine/rig.h"
#include "engine/skin/backend.h"

namespace weightroom {

/// The document that a model was read from, kept so that all we do not change is written back.
struct GltfSource;

/// The still joint that holds unweighted vertices in a file, since glTF allows none. Blender's name for it.
inline constexpr std::string_view neutral_joint_name = "neutral_bone";

/// How one joint of the rig hangs in the node tree.
struct JointNode {
    NodeId node = 0;
    Affine inverse_bind; ///< From bind space to the node's own.
};

/// A blend shape over a run of vertices.
struct MorphTarget {
    NodeId node = 0;          ///< Whose `weights` channel drives it.
    std::size_t slot = 0;     ///< Its place in that channel.
    float default_weight = 0; ///< Already applied to Model::rig.
    VertexId first_vertex = 0;
    std::vector<Vec3> offsets;
};

struct Model {
    /// In bind space. Vertices run through the skinned primitives in node order, and joints through the
    /// skins. Weights are as in the file, so their sums may not be 1.
    Rig rig;
    std::vector<Node> nodes;
    std::vector<JointNode> joint_nodes; ///< One for each joint.
    std::vector<MorphTarget> morph_targets;
    std::vector<Clip> clips;
    Affine placement; ///< From bind space to the world, for skin that no joint moves.
    Affine upright;   ///< From bind space to upright space: `placement`, squared up if that stands askew.
    std::vector<std::string> warnings; ///< What was passed over in reading, in words for the user.
    std::shared_ptr<const GltfSource> source;
};

/// Reads glTF, GLB, VRM, FBX or OBJ, whatever the file's name. Throws InputError for anything that cannot be
/// used. A model may have no skeleton: then every mesh is its skin, and it can only be shown, posed and
/// written.
Model read_any_model(const std::filesystem::path& file);

/// The same, but a model with no skeleton is refused too.
Model read_model(const std::filesystem::path& file);

/// One self-contained GLB of the model as it was read, with the file's own weights and not `model.rig`'s. The
/// same model always gives the same bytes. A model from `model_of` has no file, and packs its rig's weights.
std::string packed_model(const Model& model);

/// The model that `packed_model` packed. It reads no file. Throws InputError when the bytes are damaged.
Model unpack_model(std::string_view bytes);

/// A model with one node for each joint and no clip, so that a generated rig can be posed and written.
Model model_of(Rig rig);

/// The rig in its bind pose, carried to where it stands in the world: +Y up, in world units, motions too.
/// Vertices and joints keep their numbers, so weights pass freely between it and Model::rig.
Rig upright_rig(const Model& model);

/// Throws InputError unless the name ends in .glb, .gltf or .vrm. For finding that out before long work.
void check_model_name(const std::filesystem::path& file);

/// What an export had to change to make valid glTF.
struct WriteReport {
    std::size_t normalized = 0; ///< Vertices whose sum was not 1. Left as they were under WeightUse::raw.
    std::size_t unweighted = 0; ///< Vertices put on `neutral_bone`. Left empty under WeightUse::raw.
    bool decompressed = false;  ///< The source had Draco or meshopt compression, and the export has none.
};

/// Writes the model's source with the weights of `model.rig`, as .glb or as one self-contained .gltf, by the
/// file's extension. Throws InputError when it cannot, and then any file already there is untouched.
WriteReport write_model(const Model& model, const std::filesystem::path& file,
                        WeightUse use = WeightUse::normalized);

/// `write_model` for a model whose weights are still its file's: a mesh that no skin moved stays that way.
WriteReport convert_model(const Model& model, const std::filesystem::path& file,
                          WeightUse use = WeightUse::normalized);

} // namespace weightroom
