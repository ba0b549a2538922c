#pragma once

// A thin layer over SQLite. SQL is always a literal, and values are always bound.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace weightroom::progress {

using Blob = std::vector<std::uint8_t>;
/// It is stored as milliseconds since 1970, UTC.
using Time = std::chrono::sys_time<std::chrono::milliseconds>;

/// The text is for the user: it names the file, the cause and what to do.
class StoreError : public std::runtime_error {
public:
    enum class Cause : std::uint8_t {
        request, ///< What was asked cannot be done, and the store is not at fault.
        foreign,
        newer,
        damaged,
        locked,
        unwritable, ///< Read-only, or on a full disk.
    };

    explicit StoreError(const std::string& text, Cause cause = Cause::request)
        : std::runtime_error(text), cause_(cause) {}
    Cause cause() const { return cause_; }

private:
    Cause cause_;
};

StoreError damaged_store(const std::filesystem::path& file, std::string_view detail);

/// A name for something that belongs to a store. If the store's own name is a link, it is beside the file
/// that the link leads to, as SQLite's files are.
std::filesystem::path beside_store(const std::filesystem::path& store, std::string_view suffix);

/// The write-ahead log, which holds the latest work of a store that is open, or that a crash left.
std::filesystem::path log_of(const std::filesystem::path& store);

class Database;

/// The rows of one statement. Columns are numbered from 0.
class Rows {
public:
    /// Moves to the next row. False after the last.
    bool next();

    bool is_null(int column) const;
    std::int64_t integer(int column) const;
    Time time(int column) const;
    std::string text(int column) const;
    Blob blob(int column) const;

private:
    friend class Database;
    Rows(const Database& database, const char* sql);

    void bind(std::int64_t value);
    void bind(Time value);
    void bind(std::string_view text);
    void bind(const Blob& blob);

    const Database* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
    int bound_ = 0;
};

/// One connection, for one thread. Everything throws StoreError.
class Database {
public:
    /// Makes the file and its folder if they are missing, but writes nothing to it.
    explicit Database(const std::filesystem::path& file);

    /// Binds a copy of each value to ?1, ?2 and so on.
    template <typename... Values>
    Rows query(const char* sql, const Values&... values) const {
        Rows rows(*this, sql);
        (rows.bind(values), ...);
        return rows;
    }

    template <typename... Values>
    void run(const char* sql, const Values&... values) {
        query(sql, values...).next();
    }

    /// The first column of the first row, if there is one and it is not null.
    template <typename... Values>
    std::optional<std::int64_t> integer(const char* sql, const Values&... values) const {
        Rows rows = query(sql, values...);
        return rows.next() && !rows.is_null(0) ? std::optional(rows.integer(0)) : std::nullopt;
    }

    /// Any number of statements.
    void script(const char* sql);
    std::int64_t inserted_id() const;
    void use_write_ahead_log();

    /// Runs one of SQLite's checks of the file, which answer "ok" or else what is wrong.
    void require_whole(const char* check) const;

    /// `what` follows the file's name: "is a folder. Name a file."
    [[noreturn]] void fail(std::string_view what, StoreError::Cause cause = StoreError::Cause::request) const;
    [[noreturn]] void fail_as_foreign() const;
    [[noreturn]] void fail_as_damaged(std::string_view detail) const;

private:
    friend class Rows;
    friend class Transaction;
    void open(const std::string& name, int flags);
    bool read_only() const;
    void check(int status) const;
    void leave_untouched() const;

    std::filesystem::path file_;
    bool found_log_ = false; ///< There was work in the write-ahead log when this was opened.
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

/// Rolls back unless it is committed.
class Transaction {
public:
    enum class Access : std::uint8_t { read, write };

    /// A writer waits for the lock now, since it could not wait once it had begun to read.
    Transaction(Database& database, Access access);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    Database& database_;
};

} // namespace weightroom::progress
