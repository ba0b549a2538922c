#pragma once

// The outermost layer of a glTF file: bare JSON, or GLB's chunks.

#include <string>
#include <string_view>

#include "engine/io/unreadable.h"

namespace weightroom {

/// Views into a file's bytes.
struct Container {
    std::string_view json;
    std::string_view binary; ///< Empty unless the file is a GLB.
};

/// Also for a file that is cut off inside the signature.
bool starts_as_glb(std::string_view bytes);

/// For Format::gltf. Throws Unreadable for a GLB that is not whole.
Container open_container(std::string_view bytes);

std::string glb_bytes(const Container& container);

} // namespace weightroom
