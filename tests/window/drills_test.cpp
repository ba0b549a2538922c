#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/io/model.h"
#include "progress/drills.h"
#include "tests/window/driver.h"

namespace weightroom::test {

TEST_CASE("a learner answers a drill, drills on a file, and leaves the check half-way") {
    Driver window;
    window.start();
    const auto round = [&] { return window.probe().at("tab").at("round"); };
    const auto pause = [&] { window.click("drill.scrub", 0.999F); };
    window.click("tab.drills");
    pause();
    CHECK(round().at("playing") == false);
    CHECK(round().at("share") == 1);
    CHECK_FALSE(window.enabled("sure.2"));
    const float yaw = round().at("yaw");
    const Box picture = window.box("drill.picture");
    window.drag({picture.at(0.5F), picture.at(0.55F)});
    CHECK(round().at("yaw").get<float>() < yaw - 5);
    window.key("v");
    CHECK(window.shows("Influences on each vertex"));
    CHECK_FALSE(window.enabled("drill.scrub"));

    const std::string planted = round().at("planted");
    const std::string wrong = planted == "bleed" ? "unweighted" : "bleed";
    window.key(planted == "bleed" ? "4" : "3");
    window.key("c");
    window.picture("drill-reply");
    CHECK(window.shows("Not this time"));
    CHECK(window.shows("How to tell"));
    CHECK(window.shows("0/1"));
    CHECK(window.has("drill.sound") == (planted != "nothing"));
    window.click("drill.exhibit");
    CHECK_FALSE(window.has("drill.next"));
    window.click("tab.drills");

    // A file that cannot be used leaves the round as it was. One with no weights is bound.
    write_text(window.folder() / "notes.glb", "not a model");
    window.drop(window.folder() / "notes.glb", "Could not drill on notes.glb");
    window.click("message.close");
    CHECK(window.has("drill.next"));
    write_model(model_of(make_character(Character::tube)), window.folder() / "tube.glb");
    window.drop(window.folder() / "tube.glb", "What is wrong here?");
    pause();
    const std::string on_tube = round().at("planted");
    window.click("answer." + on_tube);
    window.click("sure.1");
    CHECK(window.shows("You said"));
    CHECK_FALSE(window.shows("Not this time"));

    window.click("check.open");
    window.click("check.start");
    CHECK(window.shows("Round 1 of 10"));
    pause();
    window.key("9");
    window.key("g");
    pause();
    CHECK(window.shows("Round 2 of 10"));
    CHECK_FALSE(window.shows("You said"));
    const auto second = round().at("seed");
    REQUIRE(window.quit() == 0);

    window.start();
    window.click("tab.course");
    window.click("home.check");
    pause();
    CHECK(window.shows("Round 2 of 10"));
    CHECK(round().at("seed") == second);
    REQUIRE(window.quit() == 0);

    progress::Store store(window.store());
    const auto answers = progress::drill_answers(store, "Learner");
    REQUIRE(answers.size() == 2);
    CHECK(answers[0].planted == (planted == "nothing" ? "" : planted));
    CHECK(answers[0].answered == wrong);
    CHECK(answers[0].confidence == progress::Confidence::certain);
    CHECK(answers[0].taken.count() > 0);
    CHECK(answers[1].model == "tube.glb");
    CHECK(answers[1].right);
    CHECK(progress::check_scores(store, "Learner").answered == 1);
}

} // namespace weightroom::test
