#pragma once

// Other formats are turned into a GLB, which is then read and checked like any other. These throw Unreadable.

#include <string>
#include <string_view>
#include <vector>

#include "engine/io/model_file.h"

namespace weightroom {

struct Imported {
    std::string glb;
    std::vector<std::string> warnings;
};

/// Binary or ASCII, in metres with +Y up.
Imported import_fbx(std::string_view bytes, const Folder& folder);

Imported import_obj(std::string_view text, const Folder& folder);

} // namespace weightroom
