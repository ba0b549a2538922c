// From a store to a hand-in, and who a hand-in is from.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "progress/folding.h"
#include "progress/hand_in.h"
#include "progress/learners.h"
#include "progress/store_rows.h"

namespace weightroom::progress {
namespace {

/// In bytes. The longest that an email can be, and far more than any school's id.
constexpr std::size_t longest_student_detail = 254;

/// These are in the sender, or are about one machine.
constexpr std::array<const char*, 6> settings_left_behind{student_id_key,    email_key,      sender_key_key,
                                                          "default_learner", "model_folder", "authored_pack"};

/// Nothing when either is not given.
std::optional<bool> details_agree(std::string_view one, std::string_view other) {
    return one.empty() || other.empty() ? std::nullopt
                                        : std::optional(plain_detail(one) == plain_detail(other));
}

Sender sender_in(Settings settings, std::string_view learner) {
    return {std::string(learner), settings[student_id_key], settings[email_key], settings[sender_key_key]};
}

Time time_in_column(const Rows& rows, int column) {
    return Time(Time::duration(rows.integer(column)));
}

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
        hand_in.work.push_back(
            {.header = {"", rows.text(1), rows.integer(2), rows.text(3), rows.text(4), rows.integer(5),
                        rows.integer(6) != 0, rows.text(7), time_in_column(rows, 8)},
             .model = model->second,
             .source = source.substr(source.rfind('/') + 1),
             .recent = !rows.is_null(11),
             .screen = rows.text(12),
             .state = rows.text(13),
             .entries = entries_of(store, rows.integer(0))});
    }
}

bool shares_work_with(const Database& database, std::string_view learner, const HandIn& hand_in) {
    return std::ranges::any_of(hand_in.work, [&](const HandedWork& work) {
        return database
            .integer(
                "SELECT 1 FROM attempts JOIN learners ON learners.id = learner "
                "WHERE name = ?1 AND lesson = ?2 AND started_at = ?3",
                learner, work.header.lesson, work.header.started.time_since_epoch().count())
            .has_value();
    });
}

} // namespace

std::string plain_detail(std::string_view text) {
    return without_case(tidy_name(text));
}

std::string why_not_student_id(std::string_view text) {
    return text.size() > longest_student_detail ? "That is too long for a student id." : "";
}

std::string why_not_email(std::string_view text) {
    const std::size_t at = text.find('@');
    const bool plausible = text.size() <= longest_student_detail && at != std::string_view::npos && at > 0 &&
                           at + 1 < text.size() && text.find_first_of(" \t\r\n") == std::string_view::npos;
    return text.empty() || plausible ? "" : "An email has one part before an @ and one after, and no spaces.";
}

bool same_sender(const Sender& one, const Sender& other) {
    const std::optional<bool> id = details_agree(one.student_id, other.student_id);
    const bool key = details_agree(one.key, other.key).value_or(false);
    const bool name = details_agree(one.name, other.name).value_or(false);
    const bool email = details_agree(one.email, other.email).value_or(false);
    // Any two, so that one can be put right between hand-ins. Different ids outweigh all but a key and a
    // name.
    return std::ranges::count(std::array{id.value_or(false), key, name, email}, true) >= 2 &&
           (id.value_or(true) || (key && name));
}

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
    HandIn hand_in{.exported = now(), .settings = store.settings(learner)};
    hand_in.sender = sender_in(hand_in.settings, learner);
    for (const char* key : settings_left_behind) {
        hand_in.settings.erase(key);
    }
    add_work(store, hand_in);
    hand_in.reviews = reviews_of(store, learner);
    hand_in.drills = every_drill_answer(store, learner);
    return hand_in;
}

Recipient recipient_of(Store& store, const HandIn& hand_in) {
    const Sender& sender = hand_in.sender;
    std::optional<Sender> namesake;
    std::optional<std::string> renamed;
    for (const std::string& name : store.learners()) {
        const Sender here = sender_in(store.settings(name), name);
        if (same_sender(here, sender)) {
            return {name, true};
        }
        if (details_agree(here.name, sender.name) == true) {
            namesake = here;
        } else if (details_agree(here.key, sender.key) == true &&
                   details_agree(here.student_id, sender.student_id) != false) {
            renamed = name;
        }
    }
    if (renamed || !namesake) {
        return {renamed.value_or(sender.name), renamed.has_value()};
    }
    // Someone who has only just given their name on a new machine has nothing to be mixed up with.
    const bool same = details_agree(namesake->student_id, sender.student_id) != false &&
                      details_agree(namesake->email, sender.email) != false &&
                      (!has_begun(store.database(), namesake->name) ||
                       shares_work_with(store.database(), namesake->name, hand_in));
    return {namesake->name, true, !same};
}

bool has_begun(const Database& database, std::string_view learner) {
    return database
        .integer(
            "SELECT 1 FROM learners WHERE name = ?1 AND ("
            "id IN (SELECT learner FROM drill_answers) OR "
            "id IN (SELECT learner FROM attempts JOIN actions ON attempt = attempts.id))",
            learner)
        .has_value();
}

} // namespace weightroom::progress
