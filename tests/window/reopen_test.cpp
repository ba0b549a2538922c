#include <doctest/doctest.h>

#include "engine/io/model.h"
#include "tests/support/program.h"
#include "tests/support/tube.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

namespace fs = std::filesystem;

/// A model that has no fault.
fs::path write_tube(const Driver& window) {
    Rig tube = make_tube();
    tube.weights = tube_weights(tube);
    fs::path file = window.folder() / "tube.glb";
    write_model(model_of(std::move(tube)), file);
    return file;
}

void open_by_path(Driver& window, const fs::path& file) {
    window.key("ctrl+o");
    window.type(file.string());
    window.key("Return");
}

void take_every_hint(Driver& window) {
    for (int hints = 0; hints < 10 && window.step() == "spot"; ++hints) {
        window.click("hint");
    }
}

} // namespace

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

TEST_CASE("a file that cannot be opened says why in the window, and the open work stays as it was") {
    Driver window;
    const std::string whole = read_text(write_tube(window));
    write_text(window.folder() / "blank.glb", "");
    write_text(window.folder() / "half.glb", whole.substr(0, whole.size() / 2));
    write_text(window.folder() / "letter.glb", "Dear rigger,\nthe shoulder creases.\n");
    const std::map<std::string, std::string> causes{{"gone.glb", "no such file"},
                                                    {"blank.glb", "empty"},
                                                    {"half.glb", "cut off"},
                                                    {"letter.glb", "not glTF"}};

    window.start({"--lesson", "finger"});
    window.click("primary");
    window.click("movement", 0.7F);
    const std::string work = window.lesson().dump();
    for (const auto& cause : causes) {
        CAPTURE(cause.first);
        open_by_path(window, window.folder() / cause.first);
        CHECK(window.shows("Could not open " + cause.first));
        CHECK(window.shows(cause.second));
        window.picture("bad-file-" + cause.first);
        window.click("message.close");
        CHECK(window.lesson().dump() == work);
    }
    CHECK(window.quit() == 0);

    window.start({window.folder() / "half.glb"});
    CHECK(window.shows("cut off"));
    window.key("Escape");
    CHECK_FALSE(window.shows("cut off"));
    CHECK(window.lesson().dump() == work);
}

TEST_CASE("a faultless model of one's own takes a planted fault, and a half-written answer survives a quit") {
    Driver window;
    write_tube(window);
    window.start();
    window.click("open.own-model");
    window.click("file.tube.glb");
    window.picture("own-model-1-chooser");
    window.click("chooser.open");
    CHECK(window.shows("Keep the file's weights"));
    window.picture("own-model-2-bind");
    Learner learner(window);
    window.click("primary");
    CHECK(window.shows("Nothing to find"));
    CHECK(window.enabled("bind.envelope"));
    window.picture("own-model-3-faultless");
    window.click("primary");
    REQUIRE(window.step() == "pose");
    window.click("primary");
    window.click("primary");
    take_every_hint(window);
    REQUIRE(window.step() == "fix");
    window.picture("own-model-4-fix");
    for (const Action& action : learner.solution()) {
        learner.edit(action);
    }
    REQUIRE(window.step() == "prove");
    window.click("primary");
    window.type("Half a th");
    CHECK(window.quit() == 0);

    window.start();
    REQUIRE(window.step() == "reflect");
    window.type("ought.");
    window.key("ctrl+Return");
    CHECK(window.shows("Half a thought."));
    CHECK(window.shows("Finished with help"));
    CHECK(window.lesson().at("complete") == false);
    window.picture("own-model-5-with-help");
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
