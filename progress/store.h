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
    std::vector<ActionRecord> actions(AttemptId attempt);
    std::vector<Screenshot> screenshots(AttemptId attempt);
    std::string screen(AttemptId attempt);
    Settings settings(std::string_view learner);

    /// Reads every page, follows every reference, and tries a write that it takes back.
    void check_health();

private:
    Database database_;
};

} // namespace weightroom::progress
