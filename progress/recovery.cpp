#include "progress/recovery.h"

#include <fmt/core.h>

#include "engine/platform/disk.h"
#include "progress/copies.h"
#include "progress/schema.h"

namespace weightroom::progress {
namespace {

namespace fs = std::filesystem;

/// progress-damaged-1.db for progress.db.
fs::path unused_name_beside(const fs::path& store) {
    for (int number = 1;; ++number) {
        fs::path name = store.parent_path() / fmt::format("{}-damaged-{}{}", store.stem().string(), number,
                                                          store.extension().string());
        if (!fs::exists(name) && !fs::exists(log_of(name)) && !fs::exists(backups_folder(name))) {
            return name;
        }
    }
}

void rename_if_there(const fs::path& from, const fs::path& to) {
    if (fs::exists(from)) {
        fs::rename(from, to);
    }
}

} // namespace

void require_sound(const fs::path& store) {
    std::error_code missing;
    if (!fs::is_regular_file(store, missing)) {
        return;
    }
    guard_backups(store);
    try {
        const Database database(store);
        require_known(database, store_migrations());
        database.require_whole("PRAGMA quick_check(1)");
    } catch (const StoreError& error) {
        // Damage to its first page makes a store look like another program's file. Only its backups show
        // what it was.
        if (error.cause() == StoreError::Cause::foreign && !backups_of(store).empty()) {
            throw damaged_store(store, "its start cannot be read");
        }
        throw;
    }
}

std::optional<Backup> latest_sound_backup(const fs::path& store) {
    for (const Backup& backup : backups_of(store)) {
        try {
            require_sound(backup.file);
            if (std::error_code gone; fs::file_size(backup.file, gone) > 0 && !gone) {
                return backup;
            }
        } catch (const StoreError&) {
            // An older one may be sound.
        }
    }
    return std::nullopt;
}

fs::path set_aside(const fs::path& store, const std::optional<Backup>& replacement) {
    try {
        const fs::path file = fs::canonical(store);
        std::optional<DraftFile> draft; // First, as it is what a full disk would stop.
        if (replacement) {
            copy_writable(replacement->file, draft.emplace(file).path());
        }
        fs::path aside = unused_name_beside(file);
        // The log goes before its store. Left behind by a crash here, it would be played into the next one.
        rename_if_there(log_of(file), log_of(aside));
        rename_if_there(file.string() + "-shm", aside.string() + "-shm");
        fs::rename(file, aside);
        if (draft) {
            draft->finish();
        } else {
            rename_if_there(backups_folder(file), backups_folder(aside));
        }
        return aside;
    } catch (const std::system_error& error) {
        throw StoreError(
            fmt::format("{} cannot be set aside: {}. Check that you can write to its folder, and that "
                        "the disk has room.",
                        store.string(), error.code().message()),
            StoreError::Cause::unwritable);
    }
}

} // namespace weightroom::progress
