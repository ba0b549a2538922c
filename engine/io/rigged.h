#pragma once

// A model whose armature, shapes or clips are no longer its file's.

#include "engine/io/model.h"
#include "engine/motion/take.h"
#include "engine/shapes/blend_shape.h"

namespace weightroom {

/// The upright skeleton, each bone with itself as its origin and the roll of its node. A file that
/// `write_rigged` wrote also gives back its tails, controls, collections and constraints.
Armature file_armature(const Model& model);

/// `file_shapes`, with the drivers that `write_rigged` kept.
BlendShapes file_shapes_and_drivers(const Model& model);

/// One moment of one of the file's clips, on an armature that may have been edited since, before any
/// constraint. A joint follows its origin, and one with none follows its parent. `refit` is as in
/// RiggedModel.
std::vector<Affine> file_clip_matrices(const Model& model, const Affine& refit, const Armature& armature,
                                       std::size_t clip, float seconds);

/// Whether the clip has the file's constraints baked into it, so that they must not be applied again.
bool is_baked(const Model& model, std::size_t clip);

/// The armature without the constraints that the clip has baked in already. What is left is what playing or
/// exporting the clip must still apply. It reads the file's JSON, so ask once for a clip and not for each
/// frame.
Armature armature_for_clip(const Model& model, Armature armature, std::size_t clip);

struct RiggedModel {
    Affine refit;      ///< From the model's upright space to that of all the rest here.
    Armature armature; ///< The file's joints that are no bone's origin are left out, and their keys too.
    Weights weights;
    BlendShapes shapes; ///< Those that are not from the file become morph targets.
    std::vector<std::shared_ptr<const Take>> takes; ///< They follow the file's clips.
};

/// Writes the model's file with this rig in place of its own, and all else kept. Constraints and correctives
/// are baked into every clip, and kept beside them for `file_armature`. It fails as `write_model` does.
WriteReport write_rigged(const Model& model, const RiggedModel& rigged, const std::filesystem::path& file);

} // namespace weightroom
