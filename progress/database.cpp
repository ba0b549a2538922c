#include "progress/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace weightroom::progress {
namespace {

namespace fs = std::filesystem;

/// How long to wait for another program's write. One Action takes milliseconds, so longer means it is stuck.
constexpr int busy_timeout_ms = 5000;
constexpr int busy_retry_ms = 10;

/// SQLite's smallest page, in bytes. It takes some shorter files for empty ones, and would write over them.
constexpr std::uintmax_t smallest_database = 512;

std::string percent_encoded(std::string_view path) {
    std::string encoded;
    for (const char byte : path) {
        encoded += byte == '%' || byte == '?' || byte == '#' ? fmt::format("%{:02X}", int{byte})
                                                             : std::string(1, byte);
    }
    return encoded;
}

} // namespace

StoreError damaged_store(const fs::path& file, std::string_view detail) {
    return StoreError(
        fmt::format("{} is damaged ({}), and was left as it is. The window, or `weightroom progress "
                    "restore`, sets it aside and puts its latest backup in its place.",
                    file.string(), detail),
        StoreError::Cause::damaged);
}

fs::path beside_store(const fs::path& store, std::string_view suffix) {
    std::error_code error;
    const fs::path behind_links = fs::weakly_canonical(store, error);
    return (error ? store : behind_links).string().append(suffix);
}

fs::path log_of(const fs::path& store) {
    return beside_store(store, "-wal");
}

Rows::Rows(const Database& database, const char* sql)
    : database_(&database), statement_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    database.check(sqlite3_prepare_v2(database.connection_.get(), sql, -1, &statement, nullptr));
    statement_.reset(statement);
}

bool Rows::next() {
    const int status = sqlite3_step(statement_.get());
    database_->check(status);
    return status == SQLITE_ROW;
}

bool Rows::is_null(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Rows::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

Time Rows::time(int column) const {
    return Time(Time::duration(integer(column)));
}

std::string Rows::text(int column) const {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {first, first + sqlite3_column_bytes(statement_.get(), column)};
}

Blob Rows::blob(int column) const {
    const auto* first = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_.get(), column));
    return {first, first + sqlite3_column_bytes(statement_.get(), column)};
}

void Rows::bind(std::int64_t value) {
    database_->check(sqlite3_bind_int64(statement_.get(), ++bound_, value));
}

void Rows::bind(Time value) {
    bind(std::int64_t{value.time_since_epoch().count()});
}

// A null pointer, which is what an empty container may have, would bind NULL.
void Rows::bind(std::string_view text) {
    database_->check(sqlite3_bind_text64(statement_.get(), ++bound_, text.empty() ? "" : text.data(),
                                         text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(const Blob& blob) {
    ++bound_;
    database_->check(blob.empty() ? sqlite3_bind_zeroblob(statement_.get(), bound_, 0)
                                  : sqlite3_bind_blob64(statement_.get(), bound_, blob.data(), blob.size(),
                                                        SQLITE_TRANSIENT));
}

Database::Database(const fs::path& file) : file_(file), connection_(nullptr, sqlite3_close) {
    if (file.empty()) {
        throw StoreError("The progress store's name is empty. Name a file with --db, or leave --db out.");
    }
    std::error_code error;
    // In full, so that SQLite reads no name as ":memory:" or as a URI.
    const fs::path full = fs::absolute(file, error);
    if (fs::is_directory(full, error)) {
        fail(fmt::format("is a folder. Name a file, such as {}.", (file / "progress.db").string()));
    }
    if (fs::exists(full, error)) {
        const std::uintmax_t size = fs::file_size(full, error);
        if (error || (size > 0 && size < smallest_database)) {
            fail_as_foreign();
        }
    } else if (fs::create_directories(full.parent_path(), error); error) {
        fail(fmt::format("cannot be made: {}. Name a file in a folder that you can write to, with --db.",
                         error.message()),
             StoreError::Cause::unwritable);
    }
    found_log_ = fs::file_size(log_of(full), error) > 0 && !error;
    open(full.string(), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (read_only() && !fs::exists(log_of(full), error)) {
        // SQLite would leave a read-only log beside it, which would still bar writing once the file allowed
        // it.
        open(fmt::format("file:{}?immutable=1", percent_encoded(full.string())),
             SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    }
    sqlite3_busy_timeout(connection_.get(), busy_timeout_ms);
    script("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
}

void Database::open(const std::string& name, int flags) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
    connection_.reset(connection);
    check(status);
}

bool Database::read_only() const {
    return sqlite3_db_readonly(connection_.get(), "main") == 1;
}

void Database::script(const char* sql) {
    check(sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::inserted_id() const {
    return sqlite3_last_insert_rowid(connection_.get());
}

void Database::use_write_ahead_log() {
    if (read_only()) {
        return;
    }
    // The switch does not wait for the busy timeout when two programs make it at once.
    const auto try_switch = [&] {
        return sqlite3_exec(connection_.get(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
    };
    int status = try_switch();
    for (int waited = 0; status == SQLITE_BUSY && waited < busy_timeout_ms; waited += busy_retry_ms) {
        sqlite3_sleep(busy_retry_ms);
        status = try_switch();
    }
    check(status);
    // A commit returns once it is on the disk, so that what the screen calls saved outlasts a flat battery.
    script("PRAGMA synchronous = FULL");
}

void Database::require_whole(const char* check) const {
    if (Rows verdict = query(check); verdict.next() && verdict.text(0) != "ok") {
        const std::string detail = verdict.text(0);
        fail_as_damaged(detail.substr(detail.rfind('\n') + 1));
    }
}

/// Closing would otherwise move the log's work into the file.
void Database::leave_untouched() const {
    if (connection_ && found_log_) {
        sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    }
}

void Database::fail(std::string_view what, StoreError::Cause cause) const {
    if (cause == StoreError::Cause::foreign || cause == StoreError::Cause::newer) {
        leave_untouched();
    }
    throw StoreError(fmt::format("{} {}", file_.string(), what), cause);
}

void Database::fail_as_foreign() const {
    fail("is not a Weightroom progress store, and was left as it is. Name another file with --db.",
         StoreError::Cause::foreign);
}

void Database::fail_as_damaged(std::string_view detail) const {
    leave_untouched();
    throw damaged_store(file_, detail);
}

void Database::check(int status) const {
    const auto cause = [&] { return sqlite3_errmsg(connection_.get()); };
    switch (status) {
        case SQLITE_OK:
        case SQLITE_ROW:
        case SQLITE_DONE:
            return;
        case SQLITE_NOTADB:
            fail_as_foreign();
        case SQLITE_CORRUPT:
            fail_as_damaged(cause());
        case SQLITE_BUSY:
            fail("is locked by another program. Close that program and try again.",
                 StoreError::Cause::locked);
        case SQLITE_FULL:
            fail("cannot be saved, as the disk is full. Free some space and try again.",
                 StoreError::Cause::unwritable);
        case SQLITE_READONLY:
            fail(
                "cannot be saved, as it or its folder is read-only. Allow writing there, or name another "
                "file with --db.",
                StoreError::Cause::unwritable);
        default:
            fail(fmt::format("cannot be used: {}. Check that you can write to it and to its folder, and that "
                             "the disk has room, or name another file with --db.",
                             cause()),
                 StoreError::Cause::unwritable);
    }
}

Transaction::Transaction(Database& database, Access access) : database_(database) {
    database.script(access == Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    if (sqlite3_get_autocommit(database_.connection_.get()) == 0) {
        sqlite3_exec(database_.connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Transaction::commit() {
    database_.script("COMMIT");
}

} // namespace weightroom::progress
