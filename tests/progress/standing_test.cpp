#include "app/screens/home/standing.h"

#include <doctest/doctest.h>

namespace weightroom {
namespace {

using enum Criterion;

/// Lessons a, b, c and d, each best after the one before.
std::vector<LessonStanding> four_lessons() {
    std::vector<LessonStanding> standings;
    for (const char* id : {"a", "b", "c", "d"}) {
        Lesson lesson{.id = id, .criteria = {posed, spotted, fixed, reflected}};
        if (!standings.empty()) {
            lesson.prerequisites = {standings.back().lesson->id};
        }
        standings.push_back({.lesson = std::make_shared<const Lesson>(lesson)});
    }
    return standings;
}

void meet(LessonStanding& standing, const std::vector<Criterion>& met) {
    standing.can_continue = true;
    standing.latest_met = met;
    standing.ever_complete = standing.ever_complete || met == standing.lesson->criteria;
}

} // namespace

TEST_CASE("Continue leaves a pack only when nothing in it is left to start") {
    std::vector<LessonStanding> standings = four_lessons();
    standings[3].lesson = std::make_shared<const Lesson>(Lesson{.id = "d", .pack = "second"});
    const std::vector<Criterion> all = standings[0].lesson->criteria;
    meet(standings[1], all);
    meet(standings[2], all);
    CHECK(up_next(standings, "c")->lesson->id == "a");
    meet(standings[0], all);
    CHECK(up_next(standings, "a")->lesson->id == "d");
}

TEST_CASE("Continue follows the learner along the course, then back to what was skipped or helped") {
    std::vector<LessonStanding> standings = four_lessons();
    const auto next_after = [&](const char* last) {
        const LessonStanding* next = up_next(standings, last);
        return next != nullptr ? next->lesson->id : "none";
    };
    CHECK(next_after("") == "a");
    meet(standings[1], {posed, fixed});
    CHECK(state_of(standings[1]) == LessonState::in_progress);
    CHECK(next_after("") == "b");
    CHECK(advised_first(standings, *standings[2].lesson).size() == 1);

    meet(standings[1], {posed, fixed, reflected});
    CHECK(state_of(standings[1]) == LessonState::with_help);
    CHECK(next_after("b") == "c");
    CHECK(advised_first(standings, *standings[2].lesson).empty());

    meet(standings[2], standings[2].lesson->criteria);
    meet(standings[3], standings[3].lesson->criteria);
    CHECK(next_after("d") == "a");
    meet(standings[0], standings[0].lesson->criteria);
    CHECK(next_after("a") == "b");
    meet(standings[1], standings[1].lesson->criteria);
    CHECK(next_after("b") == "none");

    meet(standings[2], {posed});
    CHECK(state_of(standings[2]) == LessonState::complete);
    CHECK(next_after("c") == "c");
}

} // namespace weightroom
