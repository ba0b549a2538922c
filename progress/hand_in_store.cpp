// From a store to a hand-in.

#include <fmt/core.h>

#include <array>
#include <random>

#include "progress/hand_in.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

/// These are in the sender, or are about one machine.
constexpr std::array<const char*, 6> settings_left_behind{
    student_id_key, email_key, sender_key_key, default_learner_key, "model_folder", "authored_pack"};

std::vector<Entry> entries_of(Store& store, AttemptId attempt) {
    std::vector<Entry> entries;
    for (ActionRecord& action : store.actions(attempt)) {
        entries.push_back({.action = std::move(action)});
    }
    const Database& database = store.database();
    const auto entry = [&](const Rows& rows) -> Entry& {
        if (rows.integer(0) < 0 || rows.integer(0) >= std::ssize(entries)) {
            database.fail_as_damaged("some actions are missing");
        }
        return entries[static_cast<std::size_t>(rows.integer(0))];
    };
    for (Rows rows =
             database.query("SELECT action, number, weights FROM checkpoints WHERE attempt = ?1", attempt);
         rows.next();) {
        entry(rows).checkpoint = {rows.integer(1), rows.blob(2)};
    }
    for (Rows rows = database.query("SELECT action, role, pose, camera, redrawn, png FROM screenshots WHERE "
                                    "attempt = ?1 ORDER BY id",
                                    attempt);
         rows.next();) {
        entry(rows).screenshots.push_back(
            {rows.text(1), rows.text(2), rows.text(3), rows.integer(4) != 0, rows.blob(5)});
    }
    for (Rows rows =
             database.query("SELECT action, question, answer FROM reflections WHERE attempt = ?1", attempt);
         rows.next();) {
        entry(rows).reflection = {rows.text(1), rows.text(2)};
    }
    for (Rows rows = database.query("SELECT action, name, met FROM criteria WHERE attempt = ?1", attempt);
         rows.next();) {
        entry(rows).criteria[rows.text(1)] = rows.integer(2) != 0;
    }
    return entries;
}

void add_work(Store& store, HandIn& hand_in) {
    std::map<std::int64_t, std::int64_t> models;
    for (Rows rows = store.database().query(
             "SELECT id, lesson, seed, pack, pack_version, judge_version, scripted, model_name, started_at, "
             "model, source, opened_at, screen, state FROM attempts "
             "WHERE learner = (SELECT id FROM learners WHERE name = ?1) ORDER BY started_at, id",
             hand_in.sender.name);
         rows.next();) {
        const auto [model, is_new] = models.try_emplace(rows.integer(9), std::ssize(hand_in.models));
        if (is_new) {
            Rows bytes = store.database().query("SELECT bytes FROM models WHERE id = ?1", model->first);
            hand_in.models.push_back(bytes.next() ? bytes.blob(0) : Blob());
        }
        const std::string source = rows.text(10);
        hand_in.work.push_back({.header = {"", rows.text(1), rows.integer(2), rows.text(3), rows.text(4),
                                           rows.integer(5), rows.integer(6) != 0, rows.text(7), rows.time(8)},
                                .model = model->second,
                                .source = source.substr(source.rfind('/') + 1),
                                .recent = !rows.is_null(11),
                                .screen = rows.text(12),
                                .state = rows.text(13),
                                .entries = entries_of(store, rows.integer(0))});
    }
}

} // namespace

HandIn hand_in_of(Store& store, std::string_view learner) {
    if (!store.settings(learner).contains(sender_key_key)) {
        std::random_device dice;
        Transaction transaction(store.database(), Transaction::Access::write);
        store.database().run("INSERT OR IGNORE INTO settings VALUES (?1, ?2, ?3)",
                             learner_id(store.database(), learner), std::string_view(sender_key_key),
                             fmt::format("{:08x}{:08x}{:08x}{:08x}", dice(), dice(), dice(), dice()));
        transaction.commit();
    }
    const Transaction snapshot(store.database(), Transaction::Access::read);
    HandIn hand_in{
        .sender = sender_of(store, learner), .exported = now(), .settings = store.settings(learner)};
    for (const char* key : settings_left_behind) {
        hand_in.settings.erase(key);
    }
    add_work(store, hand_in);
    hand_in.reviews = reviews_of(store, learner);
    hand_in.drills = every_drill_answer(store, learner);
    return hand_in;
}

} // namespace weightroom::progress
