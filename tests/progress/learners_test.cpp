#include "progress/learners.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <set>

#include "app/course.h"
#include "progress/schema.h"
#include "tests/support/files.h"

using namespace weightroom::progress;
using doctest::Contains;
using weightroom::open_course;
using weightroom::test::read_text;
using weightroom::test::TempDir;

namespace {

const std::string yamada = "山田 민준";
const std::string zoe = "Zoë Дарья";
const Blob shared_model{1, 2, 3};

Blob bytes_of(const std::string& text) {
    return {text.begin(), text.end()};
}

std::vector<std::string> column(const Database& database, const std::string& sql) {
    std::vector<std::string> values;
    for (Rows rows = database.query(sql.c_str()); rows.next();) {
        values.push_back(rows.text(0));
    }
    return values;
}

std::vector<std::string> tables_of(const Database& database) {
    return column(database,
                  "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
}

/// Every row of every table, as text.
std::multiset<std::string> rows_of(Store& store) {
    std::multiset<std::string> rows;
    for (const std::string& table : tables_of(store.database())) {
        std::string fields = "'" + table + "'";
        for (const std::string& name :
             column(store.database(), fmt::format("SELECT name FROM pragma_table_info('{}')", table))) {
            fields += fmt::format(" || ' ' || quote(\"{}\")", name);
        }
        for (const std::string& row :
             column(store.database(), fmt::format("SELECT {} FROM {}", fields, table))) {
            rows.insert(row);
        }
    }
    return rows;
}

/// Adds a row for the newest learner to each table that has none of theirs, whatever its columns: a foreign
/// key names the newest row of its parent, and any text is `mark`.
void fill_other_tables(Store& store, const std::string& mark, std::map<std::string, std::int64_t> counts) {
    Database& database = store.database();
    database.script("PRAGMA ignore_check_constraints = ON");
    for (const std::string& table : tables_of(database)) {
        if (database.integer(("SELECT count(*) FROM " + table).c_str()) > counts[table]) {
            continue;
        }
        const std::string values = fmt::format(
            R"(SELECT coalesce((SELECT '(SELECT ' || coalesce("to", (SELECT name FROM pragma_table_info("table")
                   WHERE pk = seq + 1)) || ' FROM ' || "table" || ' ORDER BY rowid DESC)'
                   FROM pragma_foreign_key_list('{0}') WHERE "from" = own.name),
                   CASE type WHEN 'TEXT' THEN '?1' WHEN 'BLOB' THEN 'CAST(?1 AS BLOB)' ELSE '?2' END)
               FROM pragma_table_info('{0}') AS own)",
            table);
        std::string list;
        for (const std::string& value : column(database, values)) {
            list += (list.empty() ? "" : ", ") + value;
        }
        database.run(fmt::format("INSERT INTO {} SELECT {} WHERE ?2", table, list).c_str(), mark,
                     counts[table] + 1);
    }
}

/// A learner with something in every table, all of it marked with their name.
void add_busy_learner(Store& store, const std::string& name) {
    std::map<std::string, std::int64_t> counts;
    for (const std::string& table : tables_of(store.database())) {
        counts[table] = store.database().integer(("SELECT count(*) FROM " + table).c_str()).value();
    }
    add_learner(store, name, {{"track", "artist"}, {"model_folder", name}});
    const Entry entry{.action = {.json = name},
                      .checkpoint = Checkpoint{1, bytes_of(name)},
                      .screenshots = {{.role = "before", .png = bytes_of(std::string(9000, 'p') + name)}},
                      .reflection = Reflection{"Why?", "肩が潰れた, сказал " + name},
                      .criteria = {{"posed", true}}};
    store.begin_sandbox(name, "own.glb", "/own.glb", bytes_of("the model of " + name), name);
    store.append(store.begin_attempt({.learner = name, .lesson = "shoulder"}, shared_model, ""),
                 std::span(&entry, 1), name);
    fill_other_tables(store, name, counts);
}

std::string bytes_in(const std::filesystem::path& folder) {
    std::string bytes;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
        bytes += read_text(file.path());
    }
    return bytes;
}

} // namespace

TEST_CASE("every table but the models leads to a learner by its foreign keys") {
    const TempDir dir;
    Store store(dir / "p.db");
    const auto reached = column(store.database(), R"(
        WITH RECURSIVE reached (name) AS (SELECT 'learners' UNION SELECT child.name
            FROM reached, sqlite_schema AS child, pragma_foreign_key_list(child.name)
            WHERE child.type = 'table' AND "table" = reached.name)
        SELECT name FROM reached UNION SELECT 'models')");
    const auto tables = tables_of(store.database());
    CHECK(std::set(tables.begin(), tables.end()) == std::set(reached.begin(), reached.end()));
}

TEST_CASE("deleting a learner leaves the store as it was before they came, and no byte of theirs") {
    const TempDir dir;
    Store store(dir / "p.db");
    store.database().script(
        "PRAGMA secure_delete = OFF;"
        "CREATE TABLE notes (id INTEGER PRIMARY KEY, picture INTEGER REFERENCES screenshots, words TEXT);"
        "CREATE TABLE replies (note INTEGER REFERENCES notes (id), words TEXT)");
    add_busy_learner(store, zoe);
    const auto before = rows_of(store);
    add_busy_learner(store, yamada);
    REQUIRE(bytes_in(dir.path()).find(yamada) != std::string::npos);

    delete_learner(store, yamada);
    CHECK(rows_of(store) == before);
    CHECK(bytes_in(dir.path()).find(yamada) == std::string::npos);
    store.check_health();
    delete_learner(store, zoe);
    CHECK(rows_of(store).empty());
}

TEST_CASE("an exported learner is a store of all their rows and nobody else's, and is its default") {
    const TempDir dir;
    const TempDir out;
    Store store(dir / "p.db");
    add_busy_learner(store, zoe);
    add_busy_learner(store, yamada);
    weightroom::test::write_text(out / "copy.db", "an older file");
    export_learner(store, yamada, out / "copy.db");
    CHECK(bytes_in(out.path()).find(zoe) == std::string::npos);
    CHECK(std::distance(std::filesystem::directory_iterator(out.path()), {}) == 1);

    Store copy(out / "copy.db");
    copy.check_health();
    CHECK(default_learner(copy) == yamada);
    CHECK(copy.attempts(yamada).at(0).reflections.at(0).answer == "肩が潰れた, сказал " + yamada);
    delete_learner(store, zoe);
    store.set_settings(yamada, {{"default_learner", "yes"}});
    CHECK(rows_of(copy) == rows_of(store));

    CHECK_THROWS_WITH(export_learner(store, yamada, dir / "p.db"), Contains("in use"));
    CHECK_THROWS_WITH(export_learner(store, yamada, out / "no folder/copy.db"),
                      Contains("cannot be written"));
    CHECK(rows_of(copy) == rows_of(store));
}

TEST_CASE("blank, taken and endless names are refused, and a rename changes nothing but the name") {
    const TempDir dir;
    Store store(dir / "p.db");
    add_busy_learner(store, "Ann");
    add_busy_learner(store, zoe);
    CHECK(tidy_name("\u3000 " + yamada + "\u00A0\n") == yamada);
    CHECK_THROWS_WITH(rename_learner(store, zoe, " \u3000"), Contains("blank"));
    CHECK_THROWS_WITH(rename_learner(store, zoe, "ann"), Contains("already called Ann"));
    CHECK_THROWS_WITH(add_learner(store, zoe, {}), Contains("already called Zoë"));
    CHECK_THROWS_WITH(add_learner(store, std::string(61, 'a'), {}), Contains("at most 60"));
    CHECK(why_not_name(store, "ANN", "Ann").empty());

    const auto before = rows_of(store);
    rename_learner(store, zoe, yamada);
    const LearnerSummary renamed = list_learners(store).at(1);
    CHECK(renamed.name == yamada);
    CHECK(renamed.track == "artist");
    CHECK(std::vector{renamed.attempts, renamed.sandboxes, renamed.pictures, renamed.reflections} ==
          std::vector<std::size_t>(4, 1));
    rename_learner(store, yamada, zoe);
    CHECK(rows_of(store) == before);
}

TEST_CASE("the default learner of an older store stays the default through renames") {
    const TempDir dir;
    {
        Database old(dir / "p.db");
        migrate(old, store_migrations().first(2));
        old.script(
            "INSERT INTO learners VALUES (1, 'seat-12', 0), (2, 'Learner', 0);"
            "INSERT INTO models VALUES (1, 0, x'07');"
            "INSERT INTO attempts VALUES (1, 2, 'finger', 2, 'skinning', '1', 1, 0, 1, '', 0, '', '', NULL, "
            "NULL)");
    }
    Store store(dir / "p.db");
    rename_learner(store, "seat-12", "Bo");
    CHECK(default_learner(store) == "Learner");
    rename_learner(store, "Learner", zoe);
    rename_learner(store, zoe, yamada);
    add_learner(store, "Cy", {});
    CHECK(open_course({.store = dir / "p.db"})->learner() == yamada);
    CHECK(store.attempts(yamada).size() == 1);
    delete_learner(store, yamada);
    CHECK(default_learner(store) == "Learner");
}

TEST_CASE(
    "a learner whose course is open elsewhere is neither renamed nor deleted, and others still can be") {
    const TempDir dir;
    Store store(dir / "p.db");
    add_busy_learner(store, zoe);
    add_busy_learner(store, "Bo");
    const auto before = rows_of(store);
    auto elsewhere = open_course({.store = dir / "p.db", .learner = zoe});
    const auto unsaved = open_course({.store = dir / "p.db", .learner = "Cy"});
    CHECK_THROWS_WITH(delete_learner(store, zoe), Contains("another Weightroom window"));
    CHECK_THROWS_WITH(rename_learner(store, zoe, "Ann"), Contains("another Weightroom window"));
    CHECK_THROWS_WITH(rename_learner(store, "Bo", "Cy"), Contains("Cy is at work"));
    CHECK(rows_of(store) == before);
    delete_learner(store, "Bo");
    elsewhere.reset();
    rename_learner(store, zoe, "Ann");
    CHECK(store.learners() == std::vector<std::string>{"Ann"});
}
