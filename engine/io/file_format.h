#pragma once

#include <cstdint>
#include <string_view>

namespace weightroom {

enum class Format : std::uint8_t { gltf, fbx, obj };

/// By the bytes alone. Throws Unreadable for any other kind of file, and says what it looks like instead.
Format format_of(std::string_view bytes);

} // namespace weightroom
