#pragma once

// Getting the bytes of a model, and of the files that it names.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/io/unreadable.h"

namespace weightroom {

struct ModelFolder {
    std::filesystem::path path;
    bool confined = false; ///< Whether files that lie outside it are out of bounds.

    bool allows(const std::filesystem::path& file) const;
};

/// Where the files that a model names are looked for. A packed model has no such place.
using Folder = std::optional<ModelFolder>;

/// `read_file`, but it throws Unreadable for a file past the limit, and without reading it.
std::string read_within_limit(const std::filesystem::path& file);

/// Text that Windows saved as UTF-16, as UTF-8. Nothing for any other bytes.
std::optional<std::string> from_utf16(std::string_view bytes);

} // namespace weightroom
