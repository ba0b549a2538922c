// Goals, questions and setups in the real window.

#include <doctest/doctest.h>

#include "exercises/readings.h"
#include "tests/window/learner.h"

namespace weightroom::test {

TEST_CASE("a vertex's weights are dragged through three totals, and each goal waits to be read") {
    Driver window;
    window.start({"--lesson", "what-is-a-weight"});
    for (int press = 0; press < 3; ++press) { // Bind, sweep and take the picture.
        window.click("primary");
    }
    window.click("weight.lower", 0.5F);
    window.move(window.box("weight.upper").at(0.5F));
    window.hold_button(true);
    CHECK(window.shows("The weights total 1.00"));
    CHECK_FALSE(window.has("primary"));
    window.hold_button(false);
    CHECK(window.shows("Exactly halfway"));
    window.picture("weight-1-half");
    for (const float across : {0.01F, 0.99F}) {
        window.click("primary");
        window.click("weight.lower", across);
        window.click("weight.upper", across);
    }
    CHECK(window.shows("The weights total 2.00"));
    window.picture("weight-2-twice");

    window.click("primary");
    window.click("setup.all");
    CHECK((window.has("pane.game") && window.has("pane.blender")));
    window.picture("weight-3-side-by-side");
    window.click("pane.blender");
    CHECK(window.shows("÷ 2.00"));
    window.click("primary");
    window.click("option.origin");
    CHECK_FALSE(window.enabled("option.origin"));
    window.click("option.halfway");
    window.click("primary");
    CHECK(window.has("answer"));
    const Attempt attempt = stored_attempt(window, "what-is-a-weight");
    CHECK((attempt.met(Criterion::reached) && attempt.met(Criterion::answered)));
    CHECK(weight_sum(attempt.bench().weights()[watched_vertex(attempt).value()]) == 2);
}

} // namespace weightroom::test
