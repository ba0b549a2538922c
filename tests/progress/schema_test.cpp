#include "progress/schema.h"

#include <doctest/doctest.h>

#include "progress/store.h"
#include "tests/support/files.h"

using namespace weightroom::progress;
using namespace weightroom::test;

namespace {

void make_store(const std::filesystem::path& file) {
    Store(file).begin_attempt({.learner = "Ann", .lesson = "finger"}, Blob(20000, 7), "state");
}

/// Today's migrations, and then these.
std::vector<const char*> followed_by(std::initializer_list<const char*> later) {
    std::vector<const char*> scripts(store_migrations().begin(), store_migrations().end());
    scripts.insert(scripts.end(), later);
    return scripts;
}

void check_refused_untouched(const std::filesystem::path& file, const std::string& cause) {
    const std::string before = read_text(file);
    std::string message;
    try {
        Store(file).check_health();
    } catch (const StoreError& error) {
        message = error.what();
    }
    CHECK_MESSAGE(message.starts_with(file.string() + " " + cause), message);
    CHECK(read_text(file) == before);
    CHECK_FALSE(std::filesystem::exists(file.string() + "-wal"));
}

} // namespace

TEST_CASE("a new store is marked as ours, with its version, and logs ahead") {
    const TempDir dir;
    write_text(dir / "empty.db", "");
    make_store(dir / "empty.db");
    const std::string file = read_text(dir / "empty.db");
    // By the offsets in SQLite's file format.
    CHECK(file.substr(68, 4) == "WtRm");
    CHECK(static_cast<std::size_t>(file[63]) == store_migrations().size());
    CHECK(file[18] == 2);
}

TEST_CASE("an older store takes each later migration once, in order, and keeps its work") {
    const TempDir dir;
    make_store(dir / "p.db");
    const auto scripts = followed_by({"ALTER TABLE attempts ADD COLUMN mark INTEGER NOT NULL DEFAULT 1",
                                      "UPDATE attempts SET mark = mark + 10"});
    Database database(dir / "p.db");
    migrate(database, scripts);
    migrate(database, scripts);
    CHECK(database.integer("SELECT mark FROM attempts WHERE lesson = 'finger'") == 11);
    CHECK(database.integer("PRAGMA user_version") == scripts.size());
}

TEST_CASE("a migration that fails leaves the store as it was") {
    const TempDir dir;
    make_store(dir / "p.db");
    {
        Database database(dir / "p.db");
        CHECK_THROWS_AS(migrate(database, followed_by({"DELETE FROM attempts", "DELETE FROM nowhere"})),
                        StoreError);
    }
    CHECK(Store(dir / "p.db").attempts().size() == 1);
}

TEST_CASE("a newer store is refused untouched") {
    const TempDir dir;
    make_store(dir / "p.db");
    {
        Database database(dir / "p.db");
        migrate(database, followed_by({"CREATE TABLE reviews (id)"}));
    }
    check_refused_untouched(dir / "p.db", "was saved by a newer Weightroom");
}

TEST_CASE("a file that is not a store is refused untouched") {
    const TempDir dir;
    for (const std::size_t size : {1, 100, 5000}) {
        write_text(dir / "notes.txt", std::string(size, 'x'));
        check_refused_untouched(dir / "notes.txt", "is not a Weightroom progress store");
    }
    Database(dir / "other.db").script("CREATE TABLE recipes (name)");
    check_refused_untouched(dir / "other.db", "is not a Weightroom progress store");
}

TEST_CASE("a store that is cut off, or has lost rows, is called damaged") {
    const TempDir dir;
    make_store(dir / "p.db");
    const std::string whole = read_text(dir / "p.db");
    write_text(dir / "cut.db", whole.substr(0, whole.size() / 2));
    check_refused_untouched(dir / "cut.db", "is damaged");
    Database(dir / "p.db").script("PRAGMA foreign_keys = OFF; DELETE FROM models");
    check_refused_untouched(dir / "p.db", "is damaged (some models are missing)");
}

TEST_CASE("a folder, an empty name and a path through a file each get their own message") {
    const TempDir dir;
    write_text(dir / "file", "x");
    CHECK_THROWS_WITH(Store(dir.path()), doctest::Contains("is a folder"));
    CHECK_THROWS_WITH(Store(""), doctest::Contains("name is empty"));
    CHECK_THROWS_WITH(Store(dir / "file/p.db"), doctest::Contains("cannot be made"));
}
