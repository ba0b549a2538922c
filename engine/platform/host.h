#pragma once

// Where this machine keeps things, and what it has.

#include <ctime>
#include <filesystem>
#include <vector>

namespace weightroom {

/// The running program. Empty where the system does not say.
std::filesystem::path program_file();

/// Where programs keep the user's data: $XDG_DATA_HOME, or ~/.local/share. These three are empty when there
/// is no home folder.
std::filesystem::path user_data_home();
/// $XDG_CONFIG_HOME, or ~/.config.
std::filesystem::path user_settings_home();
std::filesystem::path user_home();

/// The system's first, then the user's. Some may not exist.
std::vector<std::filesystem::path> font_folders();

/// A folder whose files are held in memory, so that it has room when the disk has none. Where there is no
/// such folder, the temporary one.
std::filesystem::path memory_folder();

bool has_display();
/// Whether standard error is shown to someone as it is written.
bool has_terminal();

/// Asks graphics drivers that are loaded from now on to keep no cache in the user's folders.
void keep_no_driver_caches();

/// Has the allocator keep some freed memory for use again, and take more in large steps. Fetching it from the
/// system page by page is otherwise a tenth of a bind.
void keep_freed_memory();

/// Makes a write past the user's limit on file sizes fail, as on a full disk, and not end the program.
void survive_file_size_limit();

std::tm local_time(std::time_t seconds);
std::tm universal_time(std::time_t seconds);

} // namespace weightroom
