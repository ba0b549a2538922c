#pragma once

// The packs that a user has installed. Each is a folder of its own under $XDG_DATA_HOME/weightroom/packs, and
// holds nobody's work, which is all in the store.

#include "exercises/lesson.h"

namespace weightroom {

/// It may not exist yet. Throws InputError when there is no home folder.
std::filesystem::path installed_packs_folder();

struct DamagedPack {
    std::string id;
    std::string trouble;
};

struct InstalledPacks {
    std::vector<Pack> packs; ///< In order of id.
    std::vector<DamagedPack> damaged;
};

InstalledPacks installed_packs();

struct Installation {
    Pack pack;                           ///< As read from where it now is.
    std::optional<std::string> replaced; ///< The version that was there before.
};

/// Installs a pack's folder or zip, in place of any with its id. Throws InputError, with all left as it was,
/// when the pack cannot be read or has the id of a built-in one. Any thread.
Installation install_pack(const std::filesystem::path& source);

/// A sentence or two for the user.
std::string installation_in_words(const Installation& installation);

inline constexpr std::string_view work_outlasts_packs =
    "All attempts at its lessons stay in the portfolio, and open again if it is installed again.";

/// Throws InputError, with the nearest id, when no such pack is installed.
void remove_pack(std::string_view id);

class Course;

/// Reads the packs of a course from `open_course` again. Whatever refers to one of the old ones must be gone.
void reload_packs(Course& course);

} // namespace weightroom
