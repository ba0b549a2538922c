#pragma once

// What a file says about how its model looks. No weight depends on any of it, so it is read only for a
// picture, and damage to it is a warning.

#include "engine/io/material.h"
#include "engine/io/posing.h"

namespace weightroom {

/// A run of a mesh's triangles that share a material.
struct Patch {
    std::size_t first_triangle = 0;
    std::size_t triangle_count = 0;
    std::optional<Material> material; ///< Nothing where the file gives no colour of any kind.
};

/// The colours of one mesh.
struct Paintwork {
    std::vector<Uv> uvs;       ///< For each vertex: its place in its material's image, transform and all.
    std::vector<Rgba> colours; ///< For each vertex. They multiply the material's.
    std::vector<Patch> patches;
};

/// A mesh that no weight moves, and that follows its node: a sword in a hand, a helmet, a robot's shin.
struct Prop {
    NodeId node = 0;
    std::optional<JointId> joint; ///< The nearest one that it hangs from.
    Mesh mesh;                    ///< In the node's own space.
    std::vector<MorphTarget> morph_targets;
    Paintwork paintwork;
    std::vector<std::string> morph_names; ///< For each target: the slider that sets it.
};

struct Looks {
    std::vector<EncodedImage> images; ///< What Texture::image counts in.
    Paintwork skin;
    std::vector<Prop> props;
    std::vector<std::string> warnings; ///< In words for the user. None repeats one of the model's.
};

Looks read_looks(const Model& model);

/// One prop in one pose.
struct PosedProp {
    Affine matrix;               ///< From its own space.
    std::optional<Mesh> morphed; ///< Where the clip or the sliders have changed it.
};

/// Puts each prop where its node is under `pose`. `joint_matrices` take bind space to the space of the result
/// and already hold all of the pose; `from_world` takes the props that hang from no joint there.
std::vector<PosedProp> pose_props(const Model& model, std::span<const Prop> props, const ModelPose& pose,
                                  std::span<const Affine> joint_matrices, const Affine& from_world);

} // namespace weightroom
