#pragma once

// Between a pack's files and the bytes of a zip.

#include "exercises/pack_files.h"

namespace weightroom {

/// All but clutter. Throws InputError for a zip that is damaged, holds a link or a path that leads outside
/// it, or would unpack to an enormous size.
PackFiles unzipped_pack(const std::filesystem::path& zip);

/// The same files always give the same bytes. Throws InputError when there is no scratch space to make it in.
std::string zipped_pack(const PackFiles& files);

} // namespace weightroom
