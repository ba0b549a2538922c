#pragma once

#include <filesystem>

namespace weightroom {

/// Writes a small pack that passes its check, and whose id comes from the folder's name. The folder is made
/// if need be. Throws InputError, with nothing written, if there is already anything in it but hidden files.
void new_pack(const std::filesystem::path& folder);

} // namespace weightroom
