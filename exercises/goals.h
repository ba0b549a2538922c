#pragma once

// Steps that are not of the loop: a goal to reach, or a question to answer.

#include "exercises/readings.h"

namespace weightroom {

/// What the screen does as a step begins.
struct Staging {
    std::optional<Camera> camera; ///< For the left side.
    bool rest = false;            ///< Whether it clears the pose.
};

struct Goal {
    std::vector<Target> targets;
    std::vector<std::string> after; ///< The Action just taken has one of these names, if there are any.
    std::string refusal;            ///< If any: that Action must be refused, with these words in the reason.
    std::string awaits;             ///< What the screen calls that Action, in place of its name.
    std::string setup;              ///< The one that must be on, or `all_setups`. Empty for any.
    std::string reply;

    std::vector<Target> unless; ///< When these are all met, the experiment can no longer be made.
    std::string otherwise;      ///< The reply then.

    Staging staging;
};

struct Option {
    std::string id;
    std::string text;
    std::string reply;
};

struct Question {
    std::vector<Option> options;
    std::string answer;
    int tries = 2;       ///< After this many wrong ones, the answer is shown.
    bool setups = false; ///< Whether the options are the setups.
    Staging staging;
};

/// What `action::Choose` takes to give up on a goal.
inline constexpr std::string_view skip_option = "skip";

/// Blank for a step at which nothing has happened.
const StepRecord& record_of(const Attempt& attempt, const LessonStep& step);

bool is_done(const Attempt& attempt, const LessonStep& step);

/// Every step of that kind has been done without its answer being shown.
bool all_earned(const Attempt& attempt, Step kind);

/// The setup that the goal asks for is on, or it asks for none.
bool setup_suits(const Attempt& attempt, const Goal& goal);

/// The camera that the step asks for, on the variant's side.
std::optional<Camera> staged_camera(const Attempt& attempt, const LessonStep& step);
Staging staging_of(const LessonStep& step);

/// All of the goal's hints have been read.
bool may_skip(const Attempt& attempt, const LessonStep& step);

/// The options of a `choose` step as this attempt shows them: in its order, and with their fields filled in.
std::vector<Option> options_of(const Attempt& attempt, const LessonStep& step);

} // namespace weightroom
