#pragma once

// Which rows are a learner's, worked out from the schema's foreign keys, so that a new table is exported and
// deleted with no word of it here.

#include "progress/database.h"

namespace weightroom::progress {

/// Pieces of SQL, made only of the schema's own names.
struct TableRows {
    std::string table;     ///< Quoted, and with its schema.
    std::string name;      ///< Quoted.
    std::string condition; ///< For a WHERE. ?1 is the learner's id.
};

/// The learner's rows, in `learners` and each table that refers to it directly or through others. A table
/// comes after those that it refers to. `schema` is "main" or the name of an attached store.
std::vector<TableRows> owned_rows(const Database& database, const std::string& schema);

/// The rows that a learner's refer to, in tables that are nobody's: their models.
std::vector<TableRows> borrowed_rows(const Database& database, const std::string& schema);

/// The rows of those same tables that nothing refers to. These conditions take no id.
std::vector<TableRows> unused_rows(const Database& database);

} // namespace weightroom::progress
