#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/platform/disk.h"

namespace weightroom::test {

using TempDir = ScratchFolder;

/// A file in the folder of real models that WEIGHTROOM_CORPUS names. Nothing when the variable is unset.
std::optional<std::filesystem::path> corpus_file(std::string_view relative);

/// For `TEST_CASE("..." * doctest::skip(no_corpus()))`.
bool no_corpus();

/// How many rounds a test of chance plays: `usual`, times WEIGHTROOM_THOROUGHNESS if that is set.
unsigned rounds(unsigned usual);

std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

} // namespace weightroom::test
