#pragma once

#include <filesystem>
#include <optional>

namespace weightroom {

/// The built-in packs, never found from the working folder: lessons/ beside the program, in the
/// share/weightroom of its prefix, or one folder up. So a prefix can be moved. Throws InputError if there is
/// none.
std::filesystem::path lessons_folder();

/// $XDG_DATA_HOME/weightroom, or ~/.local/share/weightroom. It may not exist yet. Throws InputError when
/// there is no home folder.
std::filesystem::path data_folder();

/// $XDG_CONFIG_HOME/weightroom, or ~/.config/weightroom. It may not exist, and is relative when there is no
/// home folder.
std::filesystem::path settings_folder();

/// The progress store: the one that was named, or else progress.db in the data folder.
std::filesystem::path store_or_default(const std::optional<std::filesystem::path>& named);

} // namespace weightroom
