#pragma once

#include "progress/records.h"

namespace weightroom::progress {

/// One SQLite file of learners and their attempts. Any number of programs may have it open; one Store is for
/// one thread. Everything throws StoreError, and a call that throws has changed nothing.
class Store {
public:
    /// Makes the store if it is missing, and migrates an older one.
    explicit Store(const std::filesystem::path& file);

    /// Attempts on the same model share one copy of it. A learner is added with their first attempt or
    /// setting.
    Position begin_attempt(const AttemptHeader& header, const Blob& model, std::string_view state);

    /// Work in the Sandbox takes Actions and a screen as an attempt does, but is never listed as one.
    /// `source` is not empty.
    Position begin_sandbox(std::string_view learner, std::string_view name, std::string_view source,
                           const Blob& model, std::string_view state);
    /// Puts the work first among the recent, or takes it off that list. Either way it is kept.
    void list_sandbox(AttemptId sandbox);
    void unlist_sandbox(AttemptId sandbox);

    /// Adds the entries and replaces the state, in one transaction. If another program has added to the
    /// attempt since `from`, this one's work goes on in a copy of the attempt as it was then, so neither is
    /// lost.
    Position append(Position from, std::span<const Entry> entries, std::string_view state);

    void set_screen(AttemptId attempt, std::string_view screen);
    /// Those that are not named stay as they are.
    void set_settings(std::string_view learner, const Settings& changed);

    std::vector<std::string> learners();
    /// Oldest first. By default everyone's.
    std::vector<AttemptSummary> attempts(const std::optional<std::string>& learner = std::nullopt);
    std::optional<SavedWork> latest_work(std::string_view learner, std::string_view pack,
                                         std::string_view lesson);
    /// The most recent first.
    std::vector<SandboxSummary> sandboxes(std::string_view learner);
    /// The learner's latest work on that very model from that source, listed or not.
    std::optional<AttemptId> find_sandbox(std::string_view learner, std::string_view source,
                                          const Blob& model);
    std::optional<SavedWork> work(AttemptId attempt);
    std::vector<ActionRecord> actions(AttemptId attempt);
    std::vector<Screenshot> screenshots(AttemptId attempt);
    std::string screen(AttemptId attempt);
    Settings settings(std::string_view learner);

    /// Reads every page, follows every reference, and requires that it can be written.
    void check_health();
    /// Tries a write, and takes it back.
    void require_writable();

    /// For the queries that have headers of their own.
    Database& database() { return database_; }

private:
    Database database_;
};

/// For another thread to open a Store of its own.
std::filesystem::path file_of(Store& store);

} // namespace weightroom::progress
