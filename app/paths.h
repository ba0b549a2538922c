#pragma once

#include <filesystem>

namespace weightroom {

/// The running program. Empty where the system does not say.
std::filesystem::path program_file();

/// The built-in packs, found from where the program is and never from the working folder: lessons/ beside the
/// program or one folder up, or else in the source tree that it was built from. Throws InputError if there is
/// none.
std::filesystem::path lessons_folder();

/// $XDG_DATA_HOME/weightroom, or ~/.local/share/weightroom. It may not exist yet. Throws InputError when
/// there is no home folder.
std::filesystem::path data_folder();

/// $HOME. Empty when that is not set.
std::filesystem::path user_home();

/// $XDG_CONFIG_HOME/weightroom, or ~/.config/weightroom. It may not exist, and is relative when there is no
/// home folder.
std::filesystem::path settings_folder();

/// The progress store that is used when none is named.
std::filesystem::path default_store();

} // namespace weightroom
