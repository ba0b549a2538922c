#pragma once

// Reading a model that somebody else sent, which must not reach the reader's other files.

#include <filesystem>

namespace weightroom {

struct Model;

/// Whether the file is the folder or is under it, once links and ".." have been followed.
bool lies_within(const std::filesystem::path& folder, const std::filesystem::path& file);

/// `read_model`, but its buffers, materials and textures come only from its own folder or under it. A glTF
/// that names any other file is refused.
Model read_confined_model(const std::filesystem::path& file);

} // namespace weightroom
