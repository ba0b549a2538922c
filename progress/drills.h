#pragma once

// The answers given in drills and in the check. Kinds of fault and strengths are only names here.

#include "progress/confidence.h"
#include "progress/store.h"

namespace weightroom::progress {

inline constexpr int check_rounds = 10;

enum class CheckStage : std::uint8_t { before, after };

/// One taking of the check. A learner's first is the one before the course, and every later one is after it.
struct CheckSitting {
    int number = 1;

    CheckStage stage() const { return number == 1 ? CheckStage::before : CheckStage::after; }
    bool operator==(const CheckSitting&) const = default;
};

struct DrillAnswer {
    Time at;
    std::string model; ///< Its name: "Built-in human".
    std::int64_t seed = 0;
    std::string planted;  ///< The kind, as in JSON: "torn_seam". Empty for a sound rig.
    std::string strength; ///< "faint", "medium" or "strong". Empty for a sound rig.
    std::string answered; ///< Empty for "nothing wrong".
    bool right = false;   ///< Not always `planted == answered`: a candy wrapper is a pinch too.
    Confidence confidence = Confidence::guessing;
    std::chrono::milliseconds taken{};
    std::optional<CheckSitting> check; ///< Nothing for an ordinary drill.
    bool operator==(const DrillAnswer&) const = default;
};

/// A round of a check has one answer: if another program has stored it already, this one is dropped.
void add_drill_answer(Store& store, std::string_view learner, const DrillAnswer& answer);

/// In the order that they were given. A check tells nothing until its end, so the answers of one that is
/// under way are not among them.
std::vector<DrillAnswer> drill_answers(Store& store, std::string_view learner);

struct CheckScore {
    CheckSitting sitting;
    int right = 0; ///< Of `check_rounds`.
    Time finished;
    std::vector<DrillAnswer> answers;
};

struct CheckScores {
    std::optional<CheckScore> before;
    std::optional<CheckScore> after; ///< The latest that was finished.
    CheckSitting next;               ///< The one that is under way, or else the one to start.
    int answered = 0;                ///< How many of its rounds are done.

    /// How many more rounds were right after than before.
    std::optional<int> gain() const {
        return before && after ? std::optional(after->right - before->right) : std::nullopt;
    }
};

CheckScores check_scores(Store& store, std::string_view learner);

} // namespace weightroom::progress
