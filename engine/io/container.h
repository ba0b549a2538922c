#pragma once

// The outermost layer of a model file: what kind of file it is, and GLB's chunks.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace weightroom {

/// Why a file cannot be used and what to do, without its name, which `read_model` adds.
class Unreadable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For a file that breaks its format's rules. `cause` is a clause: "node 3 is its own ancestor".
Unreadable damaged(std::string_view cause);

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

enum class Format : std::uint8_t { gltf, fbx, obj };

/// Throws Unreadable for any other kind of file, and says what the bytes look like instead.
Format format_of(std::string_view bytes);

/// Views into a file's bytes.
struct Container {
    std::string_view json;
    std::string_view binary; ///< Empty unless the file is a GLB.
};

/// For Format::gltf. Throws Unreadable for a GLB that is not whole.
Container open_container(std::string_view bytes);

std::string glb_bytes(const Container& container);

} // namespace weightroom
