#pragma once

#include <filesystem>

#include "engine/mesh.h"

namespace weightroom {

/// One `v` and one `vn` for each vertex, in order; positions keep every digit of a float. Throws InputError
/// when it cannot write, and then any file already there is untouched.
void write_obj(const Mesh& mesh, const std::filesystem::path& file);

} // namespace weightroom
