#include "exercises/study.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "engine/rig/twist.h"
#include "exercises/binding.h"
#include "exercises/goals.h"
#include "exercises/movements.h"
#include "exercises/twins.h"

namespace weightroom {
namespace {

/// `Record::setup` is the id of the setup that is on, and then this while all are in view.
constexpr std::string_view among_all = "/all";

std::string test_name(const Setup& setup, std::size_t movement) {
    return fmt::format("{}/{}", setup.id, movement);
}

/// Either side of the body will do.
bool near_its_end(const Attempt& attempt, const Turn& turn) {
    return std::ranges::any_of(with_twin(attempt.body(), turn.joint), [&](JointId joint) {
        return attempt.bench().pose().degrees(joint, turn.axis) / turn.degrees >=
               enough_range_for(attempt.lesson());
    });
}

} // namespace

bool Setup::is_in(std::size_t variant) const {
    return variants.empty() || std::ranges::count(variants, static_cast<int>(variant)) > 0;
}

std::vector<std::size_t> shuffled(std::size_t count, Seed seed, Seed salt) {
    std::seed_seq seeds{seed, salt};
    std::mt19937 dice(seeds);
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    for (std::size_t left = count; left > 1; --left) { // std::shuffle differs between libraries.
        std::swap(order[left - 1], order[dice() % left]);
    }
    return order;
}

std::vector<const Setup*> setups_of(const Attempt& attempt) {
    const Lesson& lesson = attempt.lesson();
    std::vector<const Setup*> setups;
    if (!lesson.study) {
        return setups;
    }
    for (const Setup& setup : lesson.study->setups) {
        if (setup.is_in(attempt.seed() % lesson.variants.size())) {
            setups.push_back(&setup);
        }
    }
    if (!lesson.study->blind) {
        return setups;
    }
    std::vector<const Setup*> mixed;
    for (const std::size_t index : shuffled(setups.size(), attempt.seed(), 0)) {
        mixed.push_back(setups[index]);
    }
    return mixed;
}

const Setup* setup_on(const Attempt& attempt) {
    const std::vector<const Setup*> setups = setups_of(attempt);
    const std::string& noted = attempt.record().setup;
    const auto on = std::ranges::find(setups, noted.substr(0, noted.find('/')), &Setup::id);
    return on != setups.end() ? *on : setups.empty() ? nullptr : setups.front();
}

bool side_by_side(const Attempt& attempt) {
    return attempt.record().setup.ends_with(among_all);
}

bool blinded(const Attempt& attempt) {
    const Lesson& lesson = attempt.lesson();
    return lesson.study && lesson.study->blind && attempt.step_at_hand() != nullptr &&
           std::ranges::none_of(lesson.steps, [&](const LessonStep& step) {
               return step.question && step.question->setups && is_done(attempt, step);
           });
}

std::string label_of(const Attempt& attempt, const Setup& setup) {
    if (!attempt.lesson().study->blind) {
        return setup.title;
    }
    const std::vector<const Setup*> setups = setups_of(attempt);
    const std::string letter(1,
                             static_cast<char>('A' + (std::ranges::find(setups, &setup) - setups.begin())));
    return blinded(attempt) ? letter : letter + " · " + setup.title;
}

bool share_weights(const Setup& a, const Setup& b) {
    return &a == &b || (!a.has_own_weights() && !b.has_own_weights());
}

Skinning skinning_of(const Attempt& attempt) {
    const Setup* setup = setup_on(attempt);
    // Before the bind there are no weights, and raw ones would leave nothing to see.
    return setup != nullptr && attempt.record().bound ? setup->skinning : Skinning{};
}

Pose driven_pose(const Attempt& attempt, Pose pose) {
    const Setup* setup = setup_on(attempt);
    return setup != nullptr ? driven_pose(attempt, *setup, std::move(pose)) : pose;
}

Pose driven_pose(const Attempt& attempt, const Setup& setup, Pose pose) {
    if (setup.twist) {
        for (const JointId driver : with_twin(attempt.body(), attempt.movements().front().joint)) {
            drive_twist(pose, attempt.body().skeleton, driver);
        }
    }
    return pose;
}

bool tested(const Attempt& attempt, const Setup& setup, std::size_t movement) {
    return std::ranges::count(attempt.record().tested, test_name(setup, movement)) > 0;
}

void note_tested(const Attempt& attempt, Record& record) {
    for (const Setup* setup : setups_of(attempt)) {
        const bool in_view = side_by_side(attempt) || setup == setup_on(attempt);
        for (std::size_t index = 0; in_view && index < attempt.movements().size(); ++index) {
            if (near_its_end(attempt, attempt.movements()[index]) && !tested(attempt, *setup, index)) {
                record.tested.push_back(test_name(*setup, index));
            }
        }
    }
}

Outcome rule(Judge& judge, const action::Switch& change) {
    const Attempt& attempt = judge.attempt;
    const std::vector<const Setup*> setups = setups_of(attempt);
    if (setups.size() < 2) {
        return refusal("This lesson has nothing to switch between.");
    }
    const Setup& was = *setup_on(attempt);
    if (change.to == all_setups) {
        judge.record.setup = was.id + std::string(among_all);
        return {};
    }
    const auto found = std::ranges::find(setups, change.to, &Setup::id);
    if (found == setups.end()) {
        return refusal(fmt::format("“{}” is not one of this lesson's setups.", change.to));
    }
    const Setup& setup = **found;
    judge.record.setup = setup.id;
    if (share_weights(was, setup)) {
        return {};
    }
    const bool edited = judge.bench.edits_done() > 0;
    return {.reply = edited ? "This setup has weights of its own, so your edits were put aside." : "",
            .checkpoint = begin_history(judge, weights_of(attempt, setup, judge.task))};
}

} // namespace weightroom
