#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exercises/action.h"
#include "exercises/lesson.h"
#include "exercises/outcome.h"

namespace weightroom {

/// Rises whenever the same Actions could be judged differently. It is stored with each attempt.
inline constexpr int judge_version = 3;

/// One learner's go at one lesson. It changes only by `apply`, and is cheap to copy, so slow Actions can be
/// applied to a copy on another thread.
class Attempt {
public:
    /// Throws InputError when the lesson names a joint that the character lacks.
    Attempt(std::shared_ptr<const Lesson> lesson, Seed seed, RiggedCharacter character, Task& task);

    /// Leaves the attempt as it was if it throws (Cancelled, or InputError from a bind) or refuses.
    Outcome apply(const Action& action, Task& task);

    const Lesson& lesson() const { return *lesson_; }
    Seed seed() const { return seed_; }
    const Workbench& bench() const { return bench_; }
    const Body& body() const { return bench_.body(); }
    const Record& record() const { return record_; }
    /// The weights that the character came with: all empty for a built-in one.
    const Weights& given_weights() const { return *given_; }
    bool came_with_weights() const;

    bool met(Criterion criterion) const;
    bool complete() const;
    /// Of one of the loop's steps.
    bool done(Step step) const;
    bool done(const LessonStep& step) const;
    /// The first step that is not done. Nothing at the end, which "with help" can be reached without
    /// `complete`.
    const LessonStep* step_at_hand() const;
    std::optional<Step> step() const;
    /// Any of the lesson's text, with fields such as {joint} and {degrees} filled in for this variant.
    /// In Markdown, what is filled in is escaped, since a joint may have any name.
    std::string filled_in(std::string text, bool markdown = false) const;
    /// A fault has been shown to the learner.
    bool with_help() const;
    /// A learner's own model is bound and the diagnosis finds no fault: say so, and offer `action::Plant`.
    bool nothing_to_find() const;
    bool locked(View view) const;

    // movements.cpp
    /// Each joint that the lesson poses, and the far end of its range. None on a learner's own model.
    const std::vector<Turn>& movements() const { return turns_; }
    /// The one at hand. On a learner's own model it is the chosen fault's worst, if a fault is known.
    std::optional<Turn> movement() const;
    /// How much of the range has been covered, 0 to 1: of the one that is least covered, or of this one.
    float range_covered() const;
    float range_covered(const Turn& turn) const;
    /// The camera for the movement at hand.
    Camera opening_camera() const;
    /// A brush radius that suits the limb at hand.
    float brush_radius() const;

    /// How near `pose` comes to showing the faults at their worst, 0 to 1. Quick enough to ask every frame.
    float nearness_to_worst(const Pose& pose) const;
    /// The pose that shows them worst.
    Pose worst_pose() const;
    Turn worst_turn() const;

    const Weights& weights_in(const Shot& shot) const;

private:
    friend struct AttemptStorage;

    std::shared_ptr<const Lesson> lesson_;
    Seed seed_;
    std::vector<Turn> turns_;
    std::shared_ptr<const Weights> given_;
    Workbench bench_;
    Record record_;
};

/// Actions that complete a fresh attempt: the variant's recorded solution or, on a learner's own model, one
/// that is worked out for it. Throws InputError when there is none.
std::vector<Action> solution_of(const Attempt& fresh, Task& task);

} // namespace weightroom
