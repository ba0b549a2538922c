#pragma once

#include "progress/database.h"

namespace weightroom::progress {

/// SQL scripts, oldest first. A store's version is the number of them that it has had.
using Migrations = std::span<const char* const>;

/// To change the schema, add a script at the end. One that has been released is never edited.
Migrations store_migrations();

/// Brings an empty or older store up to date, in one transaction. Throws StoreError, having written nothing,
/// for a newer store or another program's database.
void migrate(Database& database, Migrations migrations);

/// Refuses what `migrate` would, and writes nothing.
void require_known(const Database& database, Migrations migrations);

} // namespace weightroom::progress
