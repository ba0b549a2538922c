#pragma once

#include <filesystem>

#include "app/widgets/ui.h"

namespace weightroom {

class Presentation;
class Reception;
class StoreRescue;

/// Replaces `file` with JSON that says what the last frame showed, so that a test can find the controls and
/// wait for the window. Nothing is ever read back. Throws InputError when
/// the file cannot be written.
void write_probe(const std::filesystem::path& file, const Ui& shared, const Reception& reception, bool idle);
void write_probe(const std::filesystem::path& file, const Ui& shared, const Presentation& presentation,
                 bool idle);
void write_probe(const std::filesystem::path& file, const Ui& shared, const StoreRescue& rescue, bool idle);

} // namespace weightroom
