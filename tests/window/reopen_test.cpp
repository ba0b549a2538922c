#include <doctest/doctest.h>

#include "tests/support/program.h"
#include "tests/window/learner.h"

namespace weightroom::test {

TEST_CASE("a lesson left half way reopens there, after a quit or a kill") {
    Driver window;
    window.start({"--lesson", "finger"});
    window.click("primary");
    window.click("sweep");
    window.click("screenshot");
    window.picture("finger-spot");
    take_every_hint(window);
    REQUIRE(window.step() == "fix");
    window.click("smooth");
    window.key("2");
    window.click("movement", 0.6F);
    const Box picture = window.box("viewport");
    const Camera unturned = window.camera();
    window.drag({picture.at(0.5F), picture.at(0.6F, 0.6F)}, Mouse::right);
    CHECK(window.camera().yaw_degrees != unturned.yaw_degrees);
    window.picture("finger-fix");

    nlohmann::json left = window.lesson();
    CHECK(left.at("screen").at("view") == "weights");
    CHECK(left.at("edits") == 1);
    CHECK(window.quit() == 0);
    window.start();
    CHECK(window.lesson().dump() == left.dump());

    window.click(picture.at(0.5F), Mouse::wheel_up);
    window.click("normalize");
    window.key("3");
    CHECK(window.camera().distance < unturned.distance);
    left = window.lesson();
    window.crash();
    window.start();
    CHECK(window.lesson().dump() == left.dump());
}

TEST_CASE("a stroke is one edit, Ctrl and Shift change its mode, and the brush never stops the camera") {
    Driver window;
    window.start({"--lesson", "finger"});
    window.click("primary");
    window.click("sweep");
    window.click("screenshot");
    Learner learner(window);
    take_every_hint(window);
    window.key("r");
    const Attempt bound = stored_attempt(window, "finger");
    learner.point_at(bound.body().mesh.positions[nearest_position(
        bound.body().mesh.positions, bound.body().skeleton[bound.movement()->joint].head)]);
    CHECK(window.shows("Sum 1.000"));
    const Place knuckle{window.probe().at("pointer").at(0), window.probe().at("pointer").at(1)};
    const std::vector<Place> path{knuckle, {knuckle.x + 3, knuckle.y + 9}, {knuckle.x, knuckle.y + 20}};

    window.key("b");
    window.key("bracketright");
    CHECK(window.screen().at("size") > 1);
    window.key("bracketleft");
    CHECK(window.screen().at("size").get<float>() == doctest::Approx(1));
    const std::map<std::string, std::string> modes{
        {"", "(add)"}, {"ctrl", "(subtract)"}, {"shift", "(smooth)"}};
    int edits = 0;
    for (const auto& mode : modes) {
        window.drag(path, Mouse::left, mode.first);
        CHECK(window.lesson().at("edits") == ++edits);
        CHECK(window.shows(mode.second));
    }
    window.picture("finger-paint");

    const Camera still = window.camera();
    window.drag(path, Mouse::left, "alt");
    CHECK(window.camera().pitch_degrees != still.pitch_degrees);
    window.drag(path, Mouse::middle, "shift");
    CHECK(window.camera().target != still.target);
    CHECK(window.lesson().at("edits") == edits);
}

TEST_CASE("the keys are listed, text grows, panels resize, and the window remembers") {
    Driver window;
    window.start({"--lesson", "finger"});
    window.key("question");
    CHECK(window.shows("Ctrl+Shift+Z"));
    window.picture("keys");
    window.key("Escape");

    const Box narrow = window.box("viewport");
    const Place edge = window.box("splitter.left").at(0.5F);
    window.drag({edge, {edge.x - 40, edge.y}});
    CHECK(window.box("viewport").width == doctest::Approx(narrow.width + 40).epsilon(0.01));

    const float usual_height = window.box("sweep").height;
    window.click("settings");
    window.click("text_size.Largest");
    window.picture("settings");
    window.click("settings.close");
    CHECK(window.quit() == 0);
    window.start();
    CHECK(window.box("sweep").height > 1.3F * usual_height);
    CHECK(window.has("screenshot"));
    window.picture("largest-text");
}

TEST_CASE("with no display the program says so, and an unknown lesson is named") {
    const auto headless = run_weightroom({});
    CHECK(headless.status == 2);
    CHECK(headless.err.find("no display") != std::string::npos);
    const auto misspelt = run_weightroom({"--lesson", "sholder"});
    CHECK(misspelt.status == 2);
    CHECK(misspelt.err.find("\"shoulder\"") != std::string::npos);
}

} // namespace weightroom::test
