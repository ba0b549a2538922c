#include "app/paths.h"

#include <fmt/core.h>

#include "engine/error.h"
#include "engine/platform/host.h"

namespace weightroom {

namespace fs = std::filesystem;

fs::path lessons_folder() {
    std::error_code ignored;
    const fs::path beside = program_file().parent_path();
    for (const fs::path& parent : {beside, beside / WEIGHTROOM_DATA_FROM_PROGRAM, beside.parent_path()}) {
        if (parent.is_absolute() && fs::is_directory(parent / "lessons", ignored)) {
            return fs::weakly_canonical(parent / "lessons", ignored);
        }
    }
    throw InputError(fmt::format(
        "The built-in lessons are missing. Install Weightroom again, or put its lessons folder in "
        "{}, beside the program.",
        beside.string()));
}

fs::path settings_folder() {
    return user_settings_home() / "weightroom";
}

fs::path data_folder() {
    if (user_data_home().empty()) {
        throw InputError(
            "There is nowhere to keep your progress, as neither XDG_DATA_HOME nor HOME is set. Name a file "
            "with --db.");
    }
    return user_data_home() / "weightroom";
}

fs::path store_or_default(const std::optional<fs::path>& named) {
    return named ? *named : data_folder() / "progress.db";
}

} // namespace weightroom
