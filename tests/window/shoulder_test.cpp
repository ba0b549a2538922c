#include <doctest/doctest.h>

#include <algorithm>

#include "engine/text.h"
#include "tests/support/program.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

// With what a format string, an ImGui label and SQL would each take for their own.
constexpr const char* reflection =
    "It looked 100% fine at rest, %s and all; only lifting the arm showed the \"crease\" ## and the ribs' "
    "dent.";

void bind_and_pose(Driver& window, Learner& learner) {
    CHECK(window.step() == "bind");
    CHECK_FALSE(window.enabled("sweep"));
    window.picture("shoulder-1-bind");
    window.click("primary");
    REQUIRE(window.step() == "pose");
    CHECK_FALSE(window.enabled("view.weights"));
    CHECK_FALSE(window.enabled("smooth"));
    window.move(window.box("smooth").at(0.5F));
    window.wait_to_show("The tools open at the Fix step");
    window.picture("shoulder-2-pose");

    // The range counts even though the drag comes back from its far end.
    learner.drag_limb({1.1F, 0.5F});
    const Attempt dragged = stored_attempt(window, "shoulder");
    const Turn turn = dragged.movement().value();
    CHECK(dragged.range_covered() > 0.95F);
    CHECK(window.pose().degrees(turn.joint, turn.axis) == doctest::Approx(turn.degrees / 2).epsilon(0.1));
    window.click("movement", 0.995F);
    CHECK(window.pose().degrees(turn.joint, turn.axis) == turn.degrees);
    window.click("screenshot");
    REQUIRE(window.step() == "spot");
    CHECK(window.enabled("shot.before"));
    window.picture("shoulder-3-spot");
}

void spot(Driver& window, Learner& learner) {
    const action::Spot fault = learner.fault();
    learner.point_at(fault.at);
    CHECK_FALSE(window.shows("Vertex"));
    window.picture("shoulder-4-name");
    window.click("choice." + std::string(name_of(fault.kind)));
    REQUIRE(window.step() == "fix");
    CHECK(window.lesson().at("marked") > 0);
    CHECK(window.enabled("view.weights"));
    window.picture("shoulder-5-fix");
}

void fix(Driver& window, Learner& learner) {
    int edits = 0;
    for (const Action& action : learner.solution()) {
        if (learner.edit(action)) {
            window.picture("shoulder-6-edit-" + std::to_string(++edits) + "-" + std::string(name_of(action)));
        }
    }
    CHECK(window.lesson().at("failing_gates").dump() == "[]");
    REQUIRE(window.step() == "prove");

    const int done = window.lesson().at("edits");
    window.key("ctrl+z");
    CHECK(window.lesson().at("edits") == done - 1);
    window.key("ctrl+shift+z");
    CHECK(window.lesson().at("edits") == done);
}

void prove(Driver& window) {
    window.click("rest");
    CHECK(window.shows("shows the fault at its worst"));
    window.picture("shoulder-7-prove");
    window.click("primary");
    REQUIRE(window.step() == "reflect");
    const Shot before = stored_attempt(window, "shoulder").record().before.value();
    CHECK(window.pose() == before.pose);
    CHECK(window.camera() == before.camera);
    CHECK(window.shows(counted(before.measure.faulty_vertices, "faulty vertex", "faulty vertices")));

    const Box picture = window.box("viewport");
    for (const float share : {0.9F, 0.1F, 0.5F}) {
        window.drag({window.box("wipe").at(0.5F), picture.at(share)});
        CHECK(window.box("wipe").at(0.5F).x == doctest::Approx(picture.at(share).x).epsilon(0.01));
    }
    window.picture("shoulder-8-wipe");
    window.click("shot.before");
    CHECK(window.box("wipe").left > picture.at(0.9F).x);
    window.picture("shoulder-8-before");
    window.click("shot.after");
    CHECK(window.box("wipe").left < picture.at(0.1F).x);
    window.picture("shoulder-8-after");
}

void reflect(Driver& window) {
    const Attempt attempt = stored_attempt(window, "shoulder");
    for (const Step step : {Step::bind, Step::pose, Step::spot, Step::fix, Step::prove}) {
        CHECK_FALSE(window.shows(
            attempt.filled_in(std::ranges::find(attempt.lesson().steps, step, &LessonStep::kind)->text)));
        CHECK_FALSE(window.enabled("step." + std::string(name_of(step))));
    }
    CHECK_FALSE(window.shows(attempt.lesson().cards.front().answer));
    CHECK_FALSE(window.enabled("primary"));
    window.type(std::string(reflection) + "x");
    window.key("BackSpace");
    window.picture("shoulder-9-reflect");
    window.click("primary");
    CHECK(window.shows(attempt.lesson().cards.front().answer));
}

} // namespace

TEST_CASE("the shoulder lesson is completed by mouse and keyboard, and is found complete after a restart") {
    Driver window;
    window.start();
    window.picture("home-fresh");
    window.click("open.shoulder");
    Learner learner(window);
    bind_and_pose(window, learner);
    spot(window, learner);
    fix(window, learner);
    prove(window);
    reflect(window);
    CHECK(window.quit() == 0);

    window.start();
    CHECK(window.lesson().at("complete"));
    CHECK(window.shows("Lesson complete"));
    CHECK(window.shows(reflection));
    CHECK(window.enabled("shot.before"));
    CHECK(window.enabled("shot.after"));
    window.picture("shoulder-10-complete");
    window.click("tab.course");
    CHECK(window.shows("Complete"));
    window.picture("home-complete");

    window.click("fresh.shoulder");
    CHECK(window.step() == "bind");
    CHECK(window.lesson().at("seed") != 0);
    CHECK(window.quit() == 0);

    const auto shown = run_weightroom({"--db", window.store(), "progress", "show", "--json"});
    const nlohmann::json attempts = nlohmann::json::parse(shown.out).at("attempts");
    REQUIRE(attempts.size() == 2);
    const auto complete =
        std::ranges::find_if(attempts, [](const nlohmann::json& a) { return a.at("complete") == true; });
    REQUIRE(complete != attempts.end());
    CHECK(complete->at("lesson") == "shoulder");
    CHECK(complete->at("screenshots") == 2);
    CHECK(complete->at("reflections") == nlohmann::json::array({reflection}));
}

} // namespace weightroom::test
