#pragma once

// The part of a pack's check that reads its prose.

#include "exercises/pack_reading.h"

namespace weightroom {

/// A word in braces that nothing fills in would be shown as it is.
void check_fields(std::string_view text, const Mention& place, PackProblems& problems);

/// Blames `place` unless the file, which is there, is a PNG.
void check_png(const std::filesystem::path& file, const Mention& place, PackProblems& problems);

/// Checks a file's fields, and its pictures, which are named from `folder`.
void check_markdown(const std::filesystem::path& file, const std::filesystem::path& folder,
                    PackProblems& problems);

} // namespace weightroom
