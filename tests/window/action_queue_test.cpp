#include "app/screens/action_queue.h"

#include <doctest/doctest.h>

#include "app/course.h"
#include "tests/support/files.h"

using namespace weightroom;

TEST_CASE("queued Actions are judged in order, and Cancel drops them all and changes nothing") {
    const test::TempDir folder;
    const auto course = open_course({.store = folder / "progress.db"});
    Task task;
    const auto session = course->open(course->fresh("finger", 0, std::nullopt)(task));
    ActionQueue queue(decider_for(*session, [](const Attempt&, const Shot&) { return Bytes{1}; }));
    const auto push_all = [&] {
        // Each is refused unless the one before it has been carried out.
        queue.push(action::Bind{});
        queue.push(action::Sweep{});
        queue.push(action::Screenshot{});
    };

    push_all();
    queue.cancel();
    CHECK_FALSE(queue.pop().outcome.accepted());
    CHECK(queue.empty());
    CHECK_FALSE(session->attempt().record().bound);

    push_all();
    for (const char* name : {"bind", "sweep", "screenshot"}) {
        const Handled handled = queue.pop();
        CHECK(name_of(handled.action) == name);
        CHECK(handled.outcome.accepted());
    }
    CHECK(session->attempt().met(Criterion::posed));
    CHECK(session->saved());
}
