// What stands beside a lesson's steps: its brief, the cheatsheet, the prompt box and the worked example.

#include <doctest/doctest.h>

#include "tests/window/learner.h"

namespace weightroom::test {

TEST_CASE(
    "a student reads the brief, watches the example, and finds that the agent's success is not enough") {
    Driver window;
    window.start({"--lesson", "finger"});
    CHECK(window.has("picture.picture.png"));
    CHECK(window.shows("Hands act"));
    window.click("track.other");
    CHECK(window.shows("a budget in the vertex format"));
    window.picture("notes-1-brief");

    window.click("page.example");
    window.click("example.step.5");
    CHECK(window.shows("Paint middle_02.L onto the band"));
    window.key("Right");
    CHECK(window.shows("Step 6 of 9"));
    window.picture("notes-2-example");
    window.click("example.close");
    REQUIRE(window.step() == "bind");

    window.click("primary");
    CHECK_FALSE(window.enabled("prompt"));
    window.click("sweep");
    window.click("screenshot");
    take_every_hint(window);
    REQUIRE(window.step() == "fix");
    window.click("page.cheatsheet");
    CHECK(window.shows("Prompt skeleton"));
    window.click("cheatsheet.prompt");
    CHECK(window.shows("scripted"));
    CHECK(window.shows("Limit to 3"));
    window.type(" Be %n magnificent");
    CHECK(window.shows("“n”, “magnificent”"));
    window.picture("notes-3-prompt");
    window.click("prompt.run");
    CHECK(window.shows("ready to animate"));
    window.click("prompt.close");
    CHECK(window.lesson().at("edits") == 1);
    CHECK(window.lesson().at("failing_gates") == nlohmann::json{"weighted"});
    window.key("ctrl+z");
    CHECK(window.lesson().at("edits") == 0);
    CHECK(window.quit() == 0);
}

} // namespace weightroom::test
