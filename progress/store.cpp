// Opening and writing. The queries are in store_queries.cpp.

#include "progress/store.h"

#include "progress/backups.h"
#include "progress/schema.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

/// Asked before the file is opened, since opening makes an empty one where there is none.
std::filesystem::path with_backups_guarded(const std::filesystem::path& file) {
    guard_backups(file);
    return file;
}

/// FNV-1a. It only narrows the search: models are the same when their bytes are.
std::int64_t digest_of(const Blob& bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::uint8_t byte : bytes) {
        hash = (hash ^ byte) * 0x100000001b3;
    }
    return static_cast<std::int64_t>(hash);
}

/// A new attempt with the same first Actions.
AttemptId copy_until(Database& database, Position until) {
    database.run(
        "INSERT INTO attempts SELECT NULL, learner, lesson, seed, pack, pack_version, judge_version, "
        "scripted, model, model_name, started_at, screen, state, source, opened_at "
        "FROM attempts WHERE id = ?1",
        until.attempt);
    const AttemptId copy = database.inserted_id();
    for (const char* sql :
         {"INSERT INTO actions SELECT ?3, number, at, json, outcome, reply, complete FROM actions "
          "WHERE attempt = ?1 AND number < ?2",
          "INSERT INTO checkpoints SELECT ?3, action, number, weights FROM checkpoints "
          "WHERE attempt = ?1 AND action < ?2",
          "INSERT INTO screenshots SELECT NULL, ?3, action, role, pose, camera, redrawn, png "
          "FROM screenshots WHERE attempt = ?1 AND action < ?2 ORDER BY id",
          "INSERT INTO reflections SELECT ?3, action, question, answer FROM reflections "
          "WHERE attempt = ?1 AND action < ?2",
          "INSERT INTO criteria SELECT ?3, action, name, met, at FROM criteria "
          "WHERE attempt = ?1 AND action < ?2"}) {
        database.run(sql, until.attempt, until.actions, copy);
    }
    return copy;
}

void insert_criteria(Database& database, Position position, const Entry& entry) {
    for (const auto& [name, met] : entry.criteria) {
        const auto last = database.integer(
            "SELECT met FROM criteria WHERE attempt = ?1 AND name = ?2 ORDER BY action DESC LIMIT 1",
            position.attempt, name);
        if (met != (last.value_or(0) != 0)) {
            database.run("INSERT INTO criteria VALUES (?1, ?2, ?3, ?4, ?5)", position.attempt,
                         position.actions, name, met, entry.action.at);
        }
    }
}

} // namespace

std::int64_t learner_id(Database& database, std::string_view name) {
    if (const auto known = database.integer("SELECT id FROM learners WHERE name = ?1", name)) {
        return *known;
    }
    database.run("INSERT INTO learners (name, created_at) VALUES (?1, ?2)", name, now());
    return database.inserted_id();
}

std::int64_t model_id(Database& database, const Blob& model) {
    const std::int64_t digest = digest_of(model);
    if (const auto known =
            database.integer("SELECT id FROM models WHERE digest = ?1 AND bytes = ?2", digest, model)) {
        return *known;
    }
    database.run("INSERT INTO models (digest, bytes) VALUES (?1, ?2)", digest, model);
    return database.inserted_id();
}

AttemptId insert_attempt(Database& database, const AttemptHeader& header, const Blob& model,
                         std::string_view state) {
    const std::int64_t learner = learner_id(database, header.learner);
    const std::int64_t stored_model = model_id(database, model);
    database.run(
        "INSERT INTO attempts VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, '', ?11, NULL, NULL)",
        learner, header.lesson, header.seed, header.pack, header.pack_version, header.judge_version,
        header.scripted, stored_model, header.model_name, header.started, state);
    return database.inserted_id();
}

void insert_entry(Database& database, Position position, const Entry& entry) {
    const auto [attempt, number] = position;
    const ActionRecord& action = entry.action;
    database.run("INSERT INTO actions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", attempt, number, action.at,
                 action.json, action.outcome, action.reply, action.complete);
    if (entry.checkpoint) {
        database.run("INSERT INTO checkpoints VALUES (?1, ?2, ?3, ?4)", attempt, number,
                     entry.checkpoint->number, entry.checkpoint->weights);
    }
    for (const Screenshot& shot : entry.screenshots) {
        database.run("INSERT INTO screenshots VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)", attempt, number,
                     shot.role, shot.pose, shot.camera, shot.redrawn, shot.png);
    }
    if (entry.reflection) {
        database.run("INSERT INTO reflections VALUES (?1, ?2, ?3, ?4)", attempt, number,
                     entry.reflection->question, entry.reflection->answer);
    }
    insert_criteria(database, position, entry);
}

Store::Store(const std::filesystem::path& file) : database_(with_backups_guarded(file)) {
    migrate(database_, store_migrations());
    // Only now, as this writes to the file's header.
    database_.use_write_ahead_log();
}

Position Store::begin_attempt(const AttemptHeader& header, const Blob& model, std::string_view state) {
    Transaction transaction(database_, Transaction::Access::write);
    const AttemptId attempt = insert_attempt(database_, header, model, state);
    transaction.commit();
    return {attempt, 0};
}

Position Store::begin_sandbox(std::string_view learner, std::string_view name, std::string_view source,
                              const Blob& model, std::string_view state) {
    Transaction transaction(database_, Transaction::Access::write);
    const AttemptId sandbox = insert_attempt(
        database_, {.learner = std::string(learner), .model_name = std::string(name), .started = now()},
        model, state);
    database_.run("UPDATE attempts SET source = ?2 WHERE id = ?1", sandbox, source);
    list_sandbox(sandbox);
    transaction.commit();
    return {sandbox, 0};
}

void Store::list_sandbox(AttemptId sandbox) {
    // Later than all the others, even if the clock has been put back.
    database_.run(
        "UPDATE attempts SET opened_at = max(?2, (SELECT coalesce(max(opened_at), 0) + 1 FROM attempts)) "
        "WHERE id = ?1",
        sandbox, now());
}

void Store::unlist_sandbox(AttemptId sandbox) {
    database_.run("UPDATE attempts SET opened_at = NULL WHERE id = ?1", sandbox);
}

Position Store::append(Position from, std::span<const Entry> entries, std::string_view state) {
    Transaction transaction(database_, Transaction::Access::write);
    Position position = from;
    if (database_.integer("SELECT 1 FROM actions WHERE attempt = ?1 AND number = ?2", from.attempt,
                          from.actions)) {
        position.attempt = copy_until(database_, from);
    }
    for (const Entry& entry : entries) {
        insert_entry(database_, position, entry);
        ++position.actions;
    }
    database_.run("UPDATE attempts SET state = ?2 WHERE id = ?1", position.attempt, state);
    transaction.commit();
    return position;
}

void Store::set_screen(AttemptId attempt, std::string_view screen) {
    database_.run("UPDATE attempts SET screen = ?2 WHERE id = ?1", attempt, screen);
}

void Store::set_settings(std::string_view learner, const Settings& changed) {
    Transaction transaction(database_, Transaction::Access::write);
    for (const auto& [key, value] : changed) {
        database_.run("REPLACE INTO settings VALUES (?1, ?2, ?3)", learner_id(database_, learner), key,
                      value);
    }
    transaction.commit();
}

void Store::check_health() {
    database_.require_whole("PRAGMA integrity_check(1)");
    if (Rows orphans = database_.query("PRAGMA foreign_key_check"); orphans.next()) {
        database_.fail_as_damaged("some " + orphans.text(2) + " are missing");
    }
    require_writable();
}

void Store::require_writable() {
    const Transaction taken_back(database_, Transaction::Access::write);
    learner_id(database_, "");
}

} // namespace weightroom::progress
