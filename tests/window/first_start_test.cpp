#include <doctest/doctest.h>

#include "progress/learners.h"
#include "tests/support/program.h"
#include "tests/window/driver.h"

namespace weightroom::test {
namespace {

const std::string zoe = "Zoë Дарья";
const std::string yamada = "山田 たろう 김민준";

void first_learner_poses_an_arm(Driver& window) {
    window.launch();
    window.key("Return");
    CHECK(window.shows("Type your name first"));
    window.type(zoe);
    window.key("Down");
    window.picture("welcome");
    window.key("Return");
    REQUIRE(window.lesson().at("id") == "shoulder");
    window.click("primary");
    window.click("movement", 0.9F);
    CHECK_FALSE(window.pose().at_rest());
}

void second_learner_joins(Driver& window) {
    window.click("learner");
    window.click("learner.add");
    window.type(zoe);
    window.key("Return");
    CHECK(window.shows("already called " + zoe));
    window.key("ctrl+a");
    window.type(yamada);
    window.key("ctrl+a");
    window.key("ctrl+x");
    window.key("ctrl+v");
    window.key("Return");
    CHECK(window.step() == "bind");
    CHECK(window.shows(yamada));
    window.click("tab.course");
    CHECK(window.shows("0 of 4 done"));
    CHECK(window.enabled("home.continue"));
    window.click("learner");
    window.picture("learner-menu");
}

void second_learner_leaves_with_a_copy(Driver& window) {
    window.click("learner.delete");
    CHECK(window.shows("1 attempt"));
    window.click("delete.export");
    for (const char* kind : {"export.portfolio", "export.store"}) {
        window.click(kind);
        window.key("Return");
        CHECK(window.shows("Saved "));
    }
    window.click("export.close");
    window.picture("learner-delete");
    window.click("delete.confirm");
    CHECK(read_text(window.folder() / (yamada + " portfolio.html")).find(yamada) != std::string::npos);
    progress::Store copy(window.folder() / (yamada + ".db"));
    CHECK(copy.learners() == std::vector{yamada});
    CHECK(copy.attempts().size() == 1);
}

} // namespace

TEST_CASE("a first start leads to a posed arm, and a second learner comes and goes without touching it") {
    Driver window;
    first_learner_poses_an_arm(window);
    const Pose posed = window.pose();
    second_learner_joins(window);
    CHECK(window.quit() == 0);

    window.launch();
    CHECK(window.shows("Who is learning?"));
    CHECK(window.shows("Game programmer"));
    window.picture("learners");
    window.click("learner." + yamada);
    window.click("learner");
    second_learner_leaves_with_a_copy(window);

    CHECK_FALSE(window.has("learner." + yamada));
    window.click("learner." + zoe);
    CHECK(window.pose() == posed);
    window.click("learner");
    window.click("learner.rename");
    window.type("Zoë Nguyễn");
    window.key("Return");
    CHECK(window.pose() == posed);
    CHECK(window.quit() == 0);

    const auto shown = run_weightroom({"--db", window.store(), "progress", "show", "--json"});
    const nlohmann::json attempts = nlohmann::json::parse(shown.out).at("attempts");
    REQUIRE(attempts.size() == 1);
    CHECK(attempts[0].at("learner") == "Zoë Nguyễn");
}

} // namespace weightroom::test
