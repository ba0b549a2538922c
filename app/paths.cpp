#include "app/paths.h"

#include <fmt/core.h>

#include <cstdlib>

#include "engine/error.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

fs::path program_file() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path lessons_folder() {
    std::error_code ignored;
    const fs::path beside = program_file().parent_path();
    for (const fs::path& parent : {beside, beside.parent_path(), fs::path(WEIGHTROOM_SOURCE_DIR)}) {
        if (parent.is_absolute() && fs::is_directory(parent / "lessons", ignored)) {
            return parent / "lessons";
        }
    }
    throw InputError(fmt::format(
        "The built-in lessons are missing. Put Weightroom's lessons folder in {}, beside the program.",
        beside.string()));
}

fs::path user_home() {
    return from_environment("HOME");
}

fs::path settings_folder() {
    const fs::path config = from_environment("XDG_CONFIG_HOME");
    return (config.is_absolute() ? config : user_home() / ".config") / "weightroom";
}

fs::path data_folder() {
    // The XDG specification says to ignore a relative path.
    if (const fs::path data = from_environment("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "weightroom";
    }
    if (const fs::path home = user_home(); !home.empty()) {
        return home / ".local/share/weightroom";
    }
    throw InputError(
        "There is nowhere to keep your progress, as neither XDG_DATA_HOME nor HOME is set. Name a file with "
        "--db.");
}

fs::path default_store() {
    return data_folder() / "progress.db";
}

} // namespace weightroom
