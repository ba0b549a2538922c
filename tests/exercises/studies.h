#pragma once

// Short ways to work the lessons that have goals, questions and setups.

#include "exercises/binding.h"
#include "exercises/goals.h"
#include "tests/exercises/play.h"

namespace weightroom::test {

inline std::string title_at_hand(const Play& play) {
    return play->step_at_hand() != nullptr ? play->step_at_hand()->title : "";
}

/// The lesson's solution, played until the step with that title is at hand.
inline Play played_to(std::string_view lesson, std::string_view title, Seed seed = 0) {
    Play play(lesson, seed);
    for (const Action& action : play.solution()) {
        if (title_at_hand(play) == title) {
            return play;
        }
        play(action);
    }
    throw std::logic_error("the solution never stops at that step");
}

inline JointId joint_named(const Play& play, std::string_view name) {
    return find_joint(play->body().skeleton, name);
}

inline float read(const Play& play, Quantity quantity, std::string joint = {}) {
    return reading({.of = quantity, .joint = std::move(joint)}, specimen_of(play.attempt));
}

} // namespace weightroom::test
