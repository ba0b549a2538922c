#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weightroom {

/// The whole of a regular file. Throws InputError, naming it, when it is missing, a folder or unreadable.
std::string read_file(const std::filesystem::path& file);

/// Writes beside the file and renames, so that it holds either all of `bytes` or what it held before.
/// Throws InputError, naming it, when that fails.
void replace_file(const std::filesystem::path& file, std::string_view bytes);

/// ".glb" for "Model.GLB".
std::string lower_case_extension(const std::filesystem::path& file);

} // namespace weightroom
