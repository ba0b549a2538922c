#include "progress/learners.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "progress/backups.h"
#include "progress/copies.h"
#include "progress/ownership.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unnamed = "Learner";
/// In characters: room for any full name, and little enough for a heading.
constexpr std::ptrdiff_t longest_name = 60;

void mark_as_default(Database& database, std::int64_t learner) {
    database.run("REPLACE INTO settings VALUES (?1, ?2, 'yes')", learner, default_learner_key);
}

void require_name(Store& store, std::string_view name, std::string_view present) {
    if (const std::string why_not = why_not_name(store, name, present); !why_not.empty()) {
        throw StoreError(why_not);
    }
}

void require_closed(Store& store, std::string_view name) {
    if (LearnerHold(store, name).shared()) {
        throw StoreError(fmt::format(
            "{} is at work in another Weightroom window. Close that window, then try again.", name));
    }
}

void copy_learner(const fs::path& from, std::string_view name, Database& copy) {
    copy.run("ATTACH ?1 AS whole", from.string());
    // Not begun as a writer, which would lock the store that is only read.
    Transaction transaction(copy, Transaction::Access::read);
    const auto id = copy.integer("SELECT id FROM whole.learners WHERE name = ?1", name);
    if (id) {
        for (const auto& tables : {borrowed_rows(copy, "whole"), owned_rows(copy, "whole")}) {
            for (const TableRows& rows : tables) {
                const std::string sql = fmt::format("INSERT INTO main.{} SELECT * FROM {} WHERE {}",
                                                    rows.name, rows.table, rows.condition);
                copy.run(sql.c_str(), *id);
            }
        }
    }
    // Someone who has saved nothing yet is in no table.
    mark_as_default(copy, learner_id(copy, name));
    transaction.commit();
    copy.script("DETACH whole");
}

/// Leaves no old page in the file or its log, and gives the space back.
void purge(Database& database) {
    try {
        database.script("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
    } catch (const StoreError&) {
        // The rows are gone and overwritten. A busy or full store is only left larger than it need be.
    }
}

} // namespace

std::vector<LearnerSummary> list_learners(Store& store) {
    std::vector<LearnerSummary> learners;
    for (Rows rows = store.database().query(R"(
             SELECT name, (SELECT value FROM settings WHERE learner = learners.id AND key = 'track'),
                 count(attempts.id) - count(source), count(source),
                 sum((SELECT count(*) FROM screenshots WHERE attempt = attempts.id)),
                 sum((SELECT count(*) FROM reflections WHERE attempt = attempts.id))
             FROM learners LEFT JOIN attempts ON learner = learners.id
             GROUP BY learners.id ORDER BY name COLLATE NOCASE)");
         rows.next();) {
        const auto count = [&](int column) { return static_cast<std::size_t>(rows.integer(column)); };
        learners.push_back({rows.text(0), rows.text(1), count(2), count(3), count(4), count(5)});
    }
    return learners;
}

std::string default_learner(Store& store) {
    Rows marked = store.database().query(
        "SELECT name FROM learners JOIN settings ON learner = id WHERE key = ?1 ORDER BY id",
        default_learner_key);
    return marked.next() ? marked.text(0) : std::string(unnamed);
}

std::string tidy_name(std::string_view typed) {
    // With the no-break, zero-width and ideographic spaces, which pasting and input methods bring.
    constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\u3000"};
    for (std::size_t before = 0; before != typed.size();) {
        before = typed.size();
        for (const std::string_view space : spaces) {
            typed.remove_prefix(typed.starts_with(space) ? space.size() : 0);
            typed.remove_suffix(typed.ends_with(space) ? space.size() : 0);
        }
    }
    return std::string(typed);
}

std::string why_not_name(Store& store, std::string_view name, std::string_view present) {
    if (tidy_name(name).empty()) {
        return "A name cannot be blank.";
    }
    const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    if (std::ranges::count_if(name, starts_character) > longest_name) {
        return fmt::format("A name can have at most {} characters.", longest_name);
    }
    Rows other = store.database().query(
        "SELECT name FROM learners WHERE name = ?1 COLLATE NOCASE AND name != ?2", name, present);
    return other.next()
               ? fmt::format("Someone here is already called {}. Add a surname or an initial.", other.text(0))
               : "";
}

void add_learner(Store& store, std::string_view name, const Settings& settings) {
    Database& database = store.database();
    Transaction transaction(database, Transaction::Access::write);
    require_name(store, name, {});
    const bool first = !database.integer("SELECT id FROM learners");
    const std::int64_t id = learner_id(database, name);
    for (const auto& [key, value] : settings) {
        database.run("INSERT INTO settings VALUES (?1, ?2, ?3)", id, key, value);
    }
    if (first) {
        mark_as_default(database, id);
    }
    transaction.commit();
}

void rename_learner(Store& store, std::string_view name, std::string_view new_name) {
    Database& database = store.database();
    Transaction transaction(database, Transaction::Access::write);
    require_name(store, new_name, name);
    const std::int64_t id = learner_id(database, name);
    if (default_learner(store) == name) {
        mark_as_default(database, id);
    }
    database.run("UPDATE learners SET name = ?2 WHERE id = ?1", id, new_name);
    require_closed(store, name);
    require_closed(store, new_name); // By someone who has saved nothing yet.
    transaction.commit();
}

void export_learner(Store& store, std::string_view name, const fs::path& file) {
    write_store_file(file, [&](const fs::path& draft) {
        Store copy(draft);
        copy_learner(file_of(store), name, copy.database());
        // Closing would do this too, but could not report a full disk.
        copy.database().script("PRAGMA wal_checkpoint(TRUNCATE)");
    });
}

void delete_learner(Store& store, std::string_view name) {
    Database& database = store.database();
    database.script("PRAGMA secure_delete = ON");
    {
        Transaction transaction(database, Transaction::Access::write);
        const auto id = database.integer("SELECT id FROM learners WHERE name = ?1", name);
        std::vector<TableRows> owned = id ? owned_rows(database, "main") : std::vector<TableRows>{};
        std::ranges::reverse(owned);
        for (const TableRows& rows : owned) {
            database.run(fmt::format("DELETE FROM {} WHERE {}", rows.table, rows.condition).c_str(), *id);
        }
        for (const TableRows& rows : unused_rows(database)) {
            database.run(fmt::format("DELETE FROM {} WHERE {}", rows.table, rows.condition).c_str());
        }
        require_closed(store, name); // Last, for a window may have opened meanwhile.
        transaction.commit();
    }
    purge(database);
    renew_backups(store);
}

LearnerHold::LearnerHold(Store& store, std::string_view name)
    : FolderClaim(file_of(store).parent_path(), file_of(store).filename().string().append("/").append(name)) {
}

} // namespace weightroom::progress
