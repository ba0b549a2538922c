#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/io/model.h"

namespace weightroom {

/// What a model brings to a picture beyond its rig: colours, textures, props and clips.
struct Outfit {
    std::shared_ptr<const Model> model;
    std::vector<std::string> warnings; ///< What cannot be shown, in words for the user. None is the model's.
};

/// Decodes the model's images, which can take a second. It needs no OpenGL, so any thread will do. Damage
/// to a material, an image or a prop is a warning and never an error.
std::shared_ptr<const Outfit> outfit_of(std::shared_ptr<const Model> model);

} // namespace weightroom
