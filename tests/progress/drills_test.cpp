#include "progress/drills.h"

#include <doctest/doctest.h>

#include "tests/support/files.h"

using namespace weightroom::progress;
using namespace weightroom::test;
using std::chrono::milliseconds;

namespace {

/// Answers the rounds from `from` up to `to` of a sitting, of which the first `right` rightly.
void sit(Store& store, int sitting, int from, int to, int right) {
    for (int round = from; round < to; ++round) {
        add_drill_answer(store, "Ann",
                         {.at = Time(milliseconds(100 * sitting + round)),
                          .seed = round,
                          .right = round < right,
                          .check = CheckSitting{sitting}});
    }
}

} // namespace

TEST_CASE("drill answers come back as they were given, in order, and each learner has their own") {
    const TempDir dir;
    const DrillAnswer miss{
        Time(milliseconds(9000)), "模型.glb",        4000000000, "bleed", "faint", "pinch", false,
        Confidence::certain,      milliseconds(7250)};
    // The clock has been set back, and the seed has come up again.
    const DrillAnswer sound{.at = Time(milliseconds(10)), .seed = miss.seed, .right = true};
    {
        Store store(dir / "p.db");
        add_drill_answer(store, "Zoë", miss);
        add_drill_answer(store, "Юра", miss);
        add_drill_answer(store, "Zoë", sound);
    }
    Store store(dir / "p.db");
    CHECK(drill_answers(store, "Zoë") == std::vector{miss, sound});
    CHECK(drill_answers(store, "Юра") == std::vector{miss});
    CHECK(drill_answers(store, "Nobody").empty());
}

TEST_CASE("a check tells nothing until it is finished, and the gain is from the first to the latest") {
    const TempDir dir;
    Store store(dir / "p.db");
    sit(store, 1, 0, 6, 4);
    sit(store, 1, 5, 6, 10); // From a second window.
    CheckScores scores = check_scores(store, "Ann");
    CHECK_FALSE(scores.before);
    CHECK(scores.next.stage() == CheckStage::before);
    CHECK(scores.answered == 6);
    CHECK(drill_answers(store, "Ann").empty());

    sit(store, 1, 6, 10, 4);
    scores = check_scores(store, "Ann");
    CHECK(scores.before.value().right == 4);
    CHECK(scores.before->finished == Time(milliseconds(109)));
    CHECK(scores.next.stage() == CheckStage::after);
    CHECK(scores.answered == 0);
    CHECK_FALSE(scores.gain());

    sit(store, 2, 0, 10, 9);
    sit(store, 3, 0, 10, 7);
    sit(store, 4, 0, 3, 3);
    scores = check_scores(store, "Ann");
    CHECK(scores.gain() == 3);
    CHECK(scores.next.number == 4);
    CHECK(scores.answered == 3);
    CHECK(drill_answers(store, "Ann").size() == 30);
}
