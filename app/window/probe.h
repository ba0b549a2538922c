#pragma once

#include <filesystem>

#include "app/screens/desk.h"

namespace weightroom {

/// Replaces `file` with JSON that says what the last frame showed, so that a test can find the controls and
/// wait for the window. Nothing is ever read back. `desk` is null at the course home. Throws InputError when
/// the file cannot be written.
void write_probe(const std::filesystem::path& file, const Ui& shared, const Desk* desk, bool idle);

} // namespace weightroom
