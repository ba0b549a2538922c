#pragma once

// A store's automatic backups: whole copies, in a folder beside it that is named after it.

#include "progress/store.h"

namespace weightroom::progress {

inline constexpr std::size_t backups_kept = 3;

struct Backup {
    std::filesystem::path file;
    Time until; ///< It holds the work that was stored up to then.
};

std::filesystem::path backups_folder(const std::filesystem::path& store);

/// The latest first.
std::vector<Backup> backups_of(const std::filesystem::path& store);

/// Before a store is opened, keeps a new one's backups from pushing out those of its namesake. An empty file
/// that has backups is refused with StoreError. Those of a file that has gone move to a folder that ends in
/// .earlier.
void guard_backups(const std::filesystem::path& store);

/// Adds one and drops the oldest, unless the latest lacks no more than `slack` of work, or the disk has
/// little room. Returns whether it did. It never throws: work goes on without a backup.
bool back_up(Store& store, std::chrono::seconds slack = {});

/// Puts one new backup in place of all that there are. It never throws.
void renew_backups(Store& store);

} // namespace weightroom::progress
