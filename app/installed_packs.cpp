#include "app/installed_packs.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/paths.h"
#include "engine/error.h"
#include "engine/platform/disk.h"
#include "engine/text.h"
#include "exercises/exhibit.h"
#include "exercises/pack_check.h"
#include "exercises/pack_files.h"
#include "exercises/pack_zip.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> installed_ids() {
    std::vector<std::string> ids;
    try {
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(installed_packs_folder(), ignored)) {
            if (entry.is_directory(ignored) && !entry.path().filename().native().starts_with('.')) {
                ids.push_back(entry.path().filename());
            }
        }
    } catch (const InputError&) {
        return {}; // With no home folder, nothing can have been installed.
    }
    std::ranges::sort(ids);
    return ids;
}

/// Hidden, and on the same disk as the packs, so that a whole pack comes or goes by one renaming.
fs::path pack_staging_folder() {
    const fs::path folder = installed_packs_folder() / ".staging";
    fs::create_directories(folder);
    return folder;
}

InputError unwritable_packs(const std::system_error& error) {
    return InputError(
        fmt::format("{}: cannot be written: {}. Check its permissions and the free space there.",
                    installed_packs_folder().string(), error.code().message()));
}

void put_pack_in_place(const PackFiles& files, const fs::path& place) {
    try {
        const ScratchFolder staging(pack_staging_folder());
        write_pack_files(files, staging / "new");
        read_pack(staging / "new");
        const bool replacing = fs::exists(place);
        if (replacing) {
            fs::rename(place, staging / "old");
        }
        std::error_code failed;
        fs::rename(staging / "new", place, failed);
        if (failed && replacing) {
            fs::rename(staging / "old", place);
        }
        if (failed) {
            throw std::system_error(failed);
        }
    } catch (const std::system_error& error) {
        throw unwritable_packs(error);
    }
}

} // namespace

fs::path installed_packs_folder() {
    return data_folder() / "packs";
}

InstalledPacks installed_packs() {
    InstalledPacks installed;
    for (const std::string& id : installed_ids()) {
        try {
            Pack pack = read_pack(installed_packs_folder() / id);
            read_exhibits({&pack, 1});
            if (pack.id != id) {
                throw InputError(
                    fmt::format("{}: its pack.toml has another id, \"{}\".", pack.folder.string(), pack.id));
            }
            installed.packs.push_back(std::move(pack));
        } catch (const InputError& error) {
            installed.damaged.push_back({id, error.what()});
        }
    }
    return installed;
}

Installation install_pack(const fs::path& source) {
    refuse_unless_whole(source);
    const Pack pack = open_pack(source);
    if (const std::vector<Pack> built_in = read_packs(lessons_folder());
        std::ranges::count(built_in, pack.id, &Pack::id) > 0) {
        throw InputError(fmt::format(
            R"({}: "{}" is the id of a built-in pack. Give this one another "id" in its pack.toml.)",
            source.string(), pack.id));
    }
    const fs::path place = installed_packs_folder() / pack.id;
    std::optional<std::string> replaced;
    if (std::ranges::count(installed_ids(), pack.id) > 0) {
        replaced = has_manifest(place) ? skim_pack(place).version : "";
    }
    put_pack_in_place(read_pack_files(pack.folder), place);
    return {read_pack(place), replaced};
}

std::string installation_in_words(const Installation& installation) {
    const Pack& pack = installation.pack;
    const std::string what = fmt::format("“{}”, version {}, with {}", pack.title, pack.version,
                                         counted(pack.lessons.size(), "lesson", "lessons"));
    if (!installation.replaced) {
        return fmt::format("Installed {}.", what);
    }
    return fmt::format(
        "Installed {}, in place of {}. All earlier attempts are kept.", what,
        installation.replaced->empty() ? "a damaged copy" : "version " + *installation.replaced);
}

void remove_pack(std::string_view id) {
    const std::vector<std::string> ids = installed_ids();
    if (std::ranges::count(ids, id) == 0) {
        throw InputError(
            fmt::format("No pack \"{}\" is installed.{} `weightroom pack list` names them all; a built-in "
                        "one cannot be removed.",
                        id, did_you_mean(id, std::vector<std::string_view>(ids.begin(), ids.end()))));
    }
    try {
        const ScratchFolder staging(pack_staging_folder());
        fs::rename(installed_packs_folder() / id, staging / "old");
    } catch (const std::system_error& error) {
        throw unwritable_packs(error);
    }
}

} // namespace weightroom
