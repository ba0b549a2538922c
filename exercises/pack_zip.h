#pragma once

// A pack as one file.

#include <filesystem>

#include "exercises/lesson.h"

namespace weightroom {

/// The folder that holds the pack.toml of `source`: a pack's folder, its pack.toml, or a zip. A zip is
/// unpacked into a scratch folder that lasts until the program ends. Throws InputError, with nothing written,
/// for a zip that is damaged, holds a link or a path that leads outside it, or unpacks to an enormous size.
/// Any thread.
std::filesystem::path pack_folder(const std::filesystem::path& source);

/// `read_pack` of that folder. An error names the zip, and not the scratch folder.
Pack open_pack(const std::filesystem::path& source);

/// By its name and what is in it, whether this is meant for a pack: a zip, a pack.toml or a folder with one.
bool looks_like_pack(const std::filesystem::path& source);

/// The same files always give the same bytes. For students, only the solutions of `example` variants go in.
/// Throws InputError when the pack cannot be read, or holds a link; any file at `out` is then untouched.
void zip_pack(const std::filesystem::path& folder, const std::filesystem::path& out, bool for_students);

} // namespace weightroom
