#pragma once

// Short ways to work the lessons that have goals, questions and setups.

#include <array>
#include <map>
#include <stdexcept>

#include "exercises/binding.h"
#include "exercises/goals.h"
#include "tests/exercises/play.h"

namespace weightroom::test {

inline constexpr std::array<Seed, 2> both_variants{0, 1};

inline std::string title_at_hand(const Play& play) {
    return play->step_at_hand() != nullptr ? play->step_at_hand()->title : "";
}

/// The lesson's solution, played from its bind until the step with that title is at hand.
inline Play played_to(std::string_view lesson, std::string_view title, Seed seed = 0) {
    static std::map<std::pair<std::string, Seed>, Play> after_bind; // Binding is the slow part.
    const std::pair key(std::string(lesson), seed);
    const std::vector<Action> solution = Play(lesson, seed).solution();
    if (!after_bind.contains(key)) {
        after_bind.emplace(key, Play(lesson, seed).all({solution.at(0)}));
    }
    Play play = after_bind.at(key);
    for (auto next = solution.begin() + 1; title_at_hand(play) != title; ++next) {
        if (next == solution.end()) {
            throw std::logic_error("the solution never stops at that step");
        }
        play(*next);
    }
    return play;
}

inline JointId joint_named(const Play& play, std::string_view name) {
    return find_joint(play->body().skeleton, name);
}

inline float read(const Play& play, Quantity quantity, std::string joint = {}) {
    return reading({.of = quantity, .joint = std::move(joint)}, specimen_of(play.attempt));
}

} // namespace weightroom::test
