#pragma once

// A class's hand-ins, judged again against the instructor's packs. The results hold no pictures and no
// weights: `replay_attempt` reads those from the hand-in when they are wanted.

#include <functional>

#include "app/hand_in_files.h"
#include "exercises/attempt.h"
#include "exercises/marking.h"

namespace weightroom {

enum class FlagKind : std::uint8_t {
    marks_disagree,     ///< The hand-in's criteria are not those that its Actions meet.
    checkpoints_differ, ///< Its weights are not those that its Actions give.
    scripted,
    identical_actions, ///< With another student's.
    wrong_variant,     ///< Not the student's own, or the worked example's.
    version,           ///< It was made with another version of the pack or the judge.
    taken_on_trust,    ///< It has weights from a file that the instructor lacks.
    unjudged,          ///< It could not be judged at all, and has no mark.
};
inline constexpr std::array all_flag_kinds{FlagKind::marks_disagree, FlagKind::checkpoints_differ,
                                           FlagKind::scripted,       FlagKind::identical_actions,
                                           FlagKind::wrong_variant,  FlagKind::version,
                                           FlagKind::taken_on_trust, FlagKind::unjudged};

/// As in JSON: "marks_disagree".
std::string_view name_of(FlagKind kind);
/// As on the screen: "Stored marks disagree".
std::string_view title_of(FlagKind kind);
/// Whether it is a reason to talk to the student. The rest are only notes, and cast no doubt on anyone.
bool casts_doubt(FlagKind kind);

struct GradeFlag {
    FlagKind kind = FlagKind::version;
    std::string detail; ///< Whole sentences.
};

struct GradedAttempt {
    HandInPlace place;
    std::size_t work = 0; ///< Which of that hand-in's `work`.
    /// As the hand-in has it. `started` and `seed` hold from one hand-in to the next.
    progress::AttemptHeader header;
    progress::Time updated;
    std::size_t actions = 0;

    std::vector<Criterion> stored; ///< Those that the hand-in claims, in the lesson's order.
    Achievement judged;
    double mark = 0;
    bool gradable = true;        ///< Not if it is unjudged, or on the worked example's variant.
    bool by_checkpoints = false; ///< It is from another version, and its stored edits were judged.
    std::vector<GradeFlag> flags;

    std::vector<progress::Reflection> reflections; ///< To the lesson's first card. The last one stands.
    std::vector<SpotTaken> spots;
    std::vector<FaultMet> faults; ///< None in a lesson with no Spot step.
};

/// One student's work at one lesson.
struct GradedLesson {
    std::vector<GradedAttempt> attempts; ///< Oldest first.
    std::optional<std::size_t> counts;   ///< Nothing when there is no gradable attempt.

    const GradedAttempt* counted() const { return counts ? &attempts[*counts] : nullptr; }
    std::optional<double> mark() const { return counts ? std::optional(counted()->mark) : std::nullopt; }
};

struct GradedStudent {
    /// As in their latest hand-in. Two students have the same `key` if one imported the other's work.
    progress::Sender who;
    std::vector<HandInPlace> files;    ///< Oldest first.
    progress::Time exported;           ///< When the latest was.
    std::vector<GradedLesson> lessons; ///< One for each of the class's.
    std::vector<progress::Review> reviews;
    std::vector<progress::DrillAnswer> drills;
    /// About no one attempt: a namesake in the class, or work at lessons that the packs lack.
    std::vector<std::string> notes;
};

struct GradedClass {
    /// Those of each pack that anyone has attempted, in order; or of every pack, if nobody has.
    std::vector<std::shared_ptr<const Lesson>> lessons;
    std::vector<GradedStudent> students; ///< In order of name.
    std::size_t hand_ins = 0;            ///< How many were read.
    std::vector<UnreadHandIn> damaged;
    std::vector<std::string> passed_over; ///< Files that are not hand-ins.
};

/// Called after each hand-in, on any thread but never on two at once.
using GradingWatcher = std::function<void(std::size_t done, std::size_t of)>;

/// `files` are hand-ins, zips and folders. Slow, and uses every core. Throws Cancelled, or InputError for a
/// path that is not there.
GradedClass grade_hand_ins(std::span<const std::filesystem::path> files, const std::vector<Pack>& packs,
                           Task& task, const GradingWatcher& watcher = {});

struct ReplayedStep {
    progress::ActionRecord stored; ///< With the reply that the student saw.
    std::optional<Action> action;  ///< Nothing when it does not fit the instructor's character.
    Outcome outcome;               ///< As judged again.
    Attempt after;
    std::vector<progress::Screenshot> pictures; ///< As the student saved them. The bytes may be anything.
};

struct ReplayedAttempt {
    Attempt fresh; ///< Before any Action.
    std::vector<ReplayedStep> steps;
};

/// Reads the attempt's hand-in again, and judges it as `grade_hand_ins` did. Slow, and for any thread. Throws
/// Cancelled, or InputError when the file has gone or changed, or the attempt cannot be judged.
ReplayedAttempt replay_attempt(const GradedAttempt& attempt, const std::shared_ptr<const Lesson>& lesson,
                               Task& task);

} // namespace weightroom
