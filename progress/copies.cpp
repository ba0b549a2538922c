#include "progress/copies.h"

#include <fmt/core.h>

#include "engine/platform/disk.h"

namespace weightroom::progress {

namespace fs = std::filesystem;

void copy_writable(const fs::path& from, const fs::path& to) {
    fs::copy_file(from, to, fs::copy_options::overwrite_existing);
    fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
}

void write_store_file(const fs::path& file, const std::function<void(const fs::path&)>& write) {
    // SQLite would play that log back into whatever file took the name.
    if (std::error_code unreadable; fs::exists(log_of(file), unreadable)) {
        throw StoreError(fmt::format(
            "{} is a store that is in use, and was left as it is. Choose another name.", file.string()));
    }
    try {
        const DraftFile draft(fs::absolute(file));
        write(draft.path());
        draft.finish();
    } catch (const std::system_error& error) {
        throw StoreError(fmt::format("{} cannot be written: {}. Choose another name or folder.",
                                     file.string(), error.code().message()));
    }
}

void copy_store(Store& store, const fs::path& file) {
    write_store_file(file, [&](const fs::path& draft) {
        try {
            store.database().run("VACUUM INTO ?1", draft.string());
        } catch (const StoreError& error) {
            if (error.cause() != StoreError::Cause::unwritable) {
                throw;
            }
            // SQLite's complaint names the original.
            throw StoreError(fmt::format(
                "{} cannot be written. Choose a folder on a disk that has room for it.", file.string()));
        }
    });
}

void copy_closed_store(const fs::path& from, const fs::path& file) {
    write_store_file(file, [&](const fs::path& draft) {
        copy_writable(from, draft);
        if (fs::exists(log_of(from))) {
            copy_writable(log_of(from), log_of(draft));
            Database(draft).script("PRAGMA wal_checkpoint(TRUNCATE)");
        }
    });
}

} // namespace weightroom::progress
