// store-5.db is a store as schema version 5 first wrote it, with an attempt and a rig from the Sandbox. Never
// edit it: add another for each later version.

#include <doctest/doctest.h>

#include "app/course.h"
#include "app/shelf.h"
#include "exercises/rigging/rigging.h"
#include "tests/support/files.h"

namespace weightroom::test {

TEST_CASE("a store of version 5 opens with its attempt, its rig and their undo history") {
    const TempDir folder;
    write_text(folder / "p.db", read_text(WEIGHTROOM_SOURCE_DIR "/tests/progress/store-5.db"));
    Task task;
    const auto course = open_course(
        {.store = folder / "p.db", .pack = WEIGHTROOM_SOURCE_DIR "/tests/exercises/format_3_pack"});
    course->store().check_health();
    const Attempt attempt = course->latest("reach").value()(task).attempt;
    CHECK(attempt.complete());
    CHECK(course->store().attempts().at(0).reflections.at(0).answer == "Where the joint is.");

    Shelf shelf(folder / "p.db", "Learner");
    Sandbox sandbox = shelf.from_store(shelf.recent().at(0).id)(task).sandbox;
    CHECK(sandbox.bench().body().skeleton.size() == 6);
    CHECK(sandbox.bench().rigging().constraints.size() == 2);
    CHECK(sandbox.bench().rigging().shapes.size() == 1);
    for (int edit = 0; edit < 3; ++edit) {
        REQUIRE(sandbox.apply(action::Undo{.keep_pose = true}, bind_for_user, task).accepted());
    }
    CHECK(sandbox.bench().body().skeleton.size() == 2);
    CHECK(weight_of(sandbox.bench().weights()[0], 0) + weight_of(sandbox.bench().weights()[0], 1) ==
          doctest::Approx(1));
}

} // namespace weightroom::test
