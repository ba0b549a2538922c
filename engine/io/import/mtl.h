#pragma once

#include "engine/io/import/draft.h"

namespace weightroom {

/// The draft's materials, by their names in an OBJ file.
using MaterialNames = std::map<std::string, int>;

/// Adds the materials of an MTL file's bytes. What cannot be understood is a warning, since the shape does
/// not depend on it.
void read_mtl(std::string_view bytes, std::string_view file_name, Draft& draft, MaterialNames& names);

} // namespace weightroom
