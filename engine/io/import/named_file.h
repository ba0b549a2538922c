#pragma once

// Finding the textures and the materials that an FBX or an OBJ file names.

#include "engine/io/model_file.h"

namespace weightroom {

/// The name is often a path on its maker's computer, so ever shorter ends of it are tried in the model's
/// folder. Then its last part is, in any case, there and in the folders inside.
std::optional<std::filesystem::path> find_named(const ModelFolder& bounds, const std::filesystem::path& name);

std::filesystem::path with_forward_slashes(std::string_view name);

} // namespace weightroom
