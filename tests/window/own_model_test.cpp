#include <doctest/doctest.h>

#include "engine/io/model.h"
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

} // namespace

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

TEST_CASE("a model dropped on own-model's card or screen opens there, and any other file says why not") {
    Driver window;
    const fs::path model = window.folder() / "my 100% tübe.glb";
    fs::rename(write_tube(window), model);
    write_text(window.folder() / "notes.txt", "Raise the arm.\n");
    window.start();
    window.move(window.box("open.own-model").at(0.5F));
    window.drop(model, "Keep the file's weights");
    CHECK(window.shows("my 100% tübe.glb"));
    window.drop(window.folder() / "notes.txt", "not glTF");
    window.click("message.close");
    CHECK(window.shows("Keep the file's weights"));
    window.drop(write_tube(window), "tube.glb");
    CHECK(window.shows("Keep the file's weights"));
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

TEST_CASE("own-model is completed in the window on real characters" * doctest::skip(no_corpus())) {
    for (const std::string file : {"planted/bleed.glb", "models/kaykit_knight.glb"}) {
        CAPTURE(file);
        Driver window;
        window.start({corpus_file(file).value(), "--lesson", "own-model"});
        Learner learner(window);
        window.click("primary");
        if (window.shows("Nothing to find")) {
            window.click("primary");
        }
        window.click("sweep");
        window.click("screenshot");
        learner.point_at(learner.fault().at);
        window.click("choice." + std::string(name_of(learner.fault().kind)));
        REQUIRE(window.step() == "fix");
        window.click("primary");
        window.picture("own-model-" + fs::path(file).stem().string());
        if (window.enabled("rest")) {
            window.click("rest"); // A bleed can drag its skin inside the body, out of the brush's reach.
        }
        for (const Action& action : learner.solution()) {
            learner.edit(action);
        }
        REQUIRE(window.step() == "prove");
        window.click("primary");
        window.type("Only the pose showed it.");
        window.click("primary");
        CHECK(window.lesson().at("complete"));
    }
}

} // namespace weightroom::test
