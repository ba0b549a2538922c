#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/viewport/figure.h"
#include "app/viewport/images.h"

namespace weightroom {

/// What a model brings to a picture beyond its rig: colours, textures, props and clips.
struct Outfit {
    std::shared_ptr<const Model> model;
    Paintwork skin;
    std::vector<Prop> props;
    std::vector<Image> images; ///< What Texture::image counts in.
    bool has_colours = false;  ///< Without any, the model's own look is plain clay.
    /// For each vertex: the first of those that lie with it and that the file shades alike. So a seam is
    /// smooth and a hard edge stays hard.
    std::vector<VertexId> shaded_with;
    IndexLists shading_fans;           ///< For each of those: the triangles that it is shaded from.
    Bounds stand;                      ///< Around the skin and the props in the bind pose, in upright space.
    std::vector<std::string> warnings; ///< What cannot be shown, in words for the user. None is the model's.
};

/// Decodes the model's images, which can take a second. It needs no OpenGL, so any thread will do. Damage
/// to a material, an image or a prop is a warning and never an error.
std::shared_ptr<const Outfit> outfit_of(std::shared_ptr<const Model> model);

/// The outfit's props in upright space, for a figure there whose joints have these matrices. `refit`
/// carries those that hang from no joint.
std::vector<PosedProp> upright_props(const Outfit& outfit, const ModelPose& pose,
                                     std::span<const Affine> matrices, const Affine& refit = {});

/// Puts the outfit on a figure of its model. The floor stays where it is.
void dress_figure(Figure& figure, std::shared_ptr<const Outfit> outfit, std::vector<PosedProp> props,
                  bool own_colours);

/// Moves the props of a figure that is dressed, and gives it the bones that hold them.
void hang_props(Figure& figure, std::vector<PosedProp> props);

/// Gives these vertices of a painted figure their hard edges again, after `shade_around`.
void harden_edges(Figure& figure, std::span<const VertexId> vertices);

} // namespace weightroom
