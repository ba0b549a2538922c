#pragma once

// The store's reads and writes, for code in progress/ that holds a transaction of its own.

#include "progress/drills.h"

namespace weightroom::progress {

/// The setting that holds `Sender::key`.
inline constexpr const char* sender_key_key = "hand_in_key";
/// The setting that marks the default learner once they have a name of their own.
inline constexpr const char* default_learner_key = "default_learner";

/// From the columns `at, json, outcome, reply, complete`.
ActionRecord action_in_row(const Rows& row);

/// Whether the learner has taken an Action or answered a drill.
bool has_begun(const Database& database, std::string_view learner);

/// Each adds the row if it is missing.
std::int64_t learner_id(Database& database, std::string_view name);
std::int64_t model_id(Database& database, const Blob& model);

AttemptId insert_attempt(Database& database, const AttemptHeader& header, const Blob& model,
                         std::string_view state);
void insert_entry(Database& database, Position position, const Entry& entry);

/// Does nothing when that round of a check has an answer.
void insert_drill_answer(Database& database, std::string_view learner, const DrillAnswer& answer);
/// With those of a check that is under way.
std::vector<DrillAnswer> every_drill_answer(Store& store, std::string_view learner);

} // namespace weightroom::progress
