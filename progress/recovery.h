#pragma once

// Finding that a store is damaged, and what can be done then. A damaged file is never written or removed.

#include "progress/backups.h"

namespace weightroom::progress {

/// Reads every page of a store that this program does not have open, and leaves a refused one as it is.
/// Throws StoreError, whose cause says what is wrong. A store that is not there yet is sound.
void require_sound(const std::filesystem::path& store);

std::optional<Backup> latest_sound_backup(const std::filesystem::path& store);

/// Gives the store a name that no file has, which is returned, and puts a copy of the backup in its place.
/// With none the place is left empty, and the backups go with the store, so that a new store's do not push
/// them out. Throws StoreError, and has then moved nothing.
std::filesystem::path set_aside(const std::filesystem::path& store, const std::optional<Backup>& replacement);

} // namespace weightroom::progress
