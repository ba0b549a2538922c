#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/window/booth.h"
#include "tests/window/driver.h"
#include "tests/window/tube_gallery.h"

namespace weightroom::test {
namespace {

namespace fs = std::filesystem;

const nlohmann::json& tab(const Driver& window) {
    return window.probe().at("tab");
}

std::string slide(const Driver& window) {
    return tab(window).at("exhibit").get<std::string>() + " " + tab(window).at("slide").get<std::string>();
}

Picture screen(Driver& window, const std::string& name) {
    window.picture(name);
    return read_picture(fs::path(WEIGHTROOM_BUILD_DIR) / "window-pictures" / (name + ".png"));
}

/// The share of the box that shows clay.
double clay_in(const Picture& picture, Box box) {
    constexpr int steps = 40;
    int clay = 0;
    for (int row = 0; row < steps; ++row) {
        for (int column = 0; column < steps; ++column) {
            const Place place = box.at(static_cast<float>(column) / steps, static_cast<float>(row) / steps);
            clay += hue_of(colour_at(picture, place.x / 1280.0, place.y / 720.0)) == 'c' ? 1 : 0;
        }
    }
    return static_cast<double>(clay) / (steps * steps);
}

std::set<std::string> files_in(const TempDir& folder) {
    std::set<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
        names.insert(entry.path().filename());
    }
    return names;
}

void open_gallery(Driver& window, const TubeGallery& pack) {
    window.start({"--pack", pack.path(), "--learner", "Ada"});
    window.click("tab.gallery");
}

} // namespace

TEST_CASE("the gallery shows all nine exhibits at once, and each opens live with its whole story") {
    Driver window;
    window.start();
    window.click("tab.gallery");
    const Picture index = screen(window, "gallery");
    for (const char* id : {"volume_loss", "bleed", "unweighted", "too_many_influences", "judged_at_rest",
                           "pinch", "not_normalized", "asymmetric", "torn_seam"}) {
        CAPTURE(id);
        Box thumbnail = window.box(std::string("gallery.") + id);
        thumbnail.width = thumbnail.height;
        CHECK(clay_in(index, thumbnail) > 0.03);
    }
    window.click("gallery.bleed");
    CHECK(tab(window).at("share") == 1);
    for (const char* text :
         {"Long-range bleed", "Weight reached across a gap", "Joints bend smoothly", "Find the bone"}) {
        CHECK(window.shows(text));
    }
    // The calf is dragged into the gap between the legs, on the broken half alone.
    const Picture page = screen(window, "gallery-bleed");
    const auto gap = [&](const char* half) {
        const Box pane = window.box(half);
        return clay_in(page, {pane.left + 0.31F * pane.width, pane.top + 0.52F * pane.height, 20, 20});
    };
    CHECK(gap("exhibit.broken") > 0.9);
    CHECK(gap("exhibit.fixed") == 0);
}

TEST_CASE("an exhibit is posed, played, orbited and revealed, and leads to its lesson") {
    const TubeGallery pack;
    Driver window;
    open_gallery(window, pack);
    window.click("gallery.hinge");
    window.click("exhibit.pose", 0.5F);
    CHECK(window.shows("45°"));
    window.click("exhibit.play");
    CHECK(tab(window).at("playing") == true);
    window.key("space");
    CHECK(tab(window).at("playing") == false);

    const Box fixed = window.box("exhibit.fixed");
    window.drag({fixed.at(0.5F), fixed.at(0.6F), fixed.at(0.7F)});
    window.click(window.box("exhibit.broken").at(0.5F), Mouse::wheel_up);
    CHECK(tab(window).at("yaw") < -20);
    CHECK(tab(window).at("distance") < 2.2);
    window.click("exhibit.frame");
    CHECK(tab(window).at("yaw") == 0);

    CHECK_FALSE(window.shows("Weight of upper"));
    window.click("exhibit.view.Weights");
    CHECK(window.shows("Weight of upper"));
    window.click("exhibit.view.Vertices");
    CHECK(window.shows("vertices out of place"));

    window.key("Left");
    CHECK(window.shows("gallery.toml, line 35"));
    CHECK_FALSE(window.enabled("exhibit.export"));
    window.key("Left");
    CHECK(tab(window).at("exhibit") == "spike");
    CHECK_FALSE(window.enabled("exhibit.lesson"));
    window.move(window.box("exhibit.lesson").at(0.5F));
    window.wait_to_show("No installed pack has the lesson \"hedgehog\"");
    window.key("Escape");
    window.click("gallery.hinge");
    window.click("exhibit.lesson");
    CHECK(window.lesson().at("id") == "finger");
}

TEST_CASE("an exhibit is exported from the window, and a cancelled export writes nothing") {
    const TubeGallery pack;
    const TempDir slides;
    Driver window;
    open_gallery(window, pack);
    window.click("gallery.spike");
    window.click("exhibit.export");
    window.type(slides / "spike.gif");
    window.click_and_interrupt("chooser.save", "slide.cancel");
    CHECK(files_in(slides).empty());

    window.click("exhibit.export");
    window.click("chooser.save");
    CHECK(window.shows("The slide is saved"));
    CHECK(files_in(slides) == std::set<std::string>{"spike.png"});
    CHECK(read_picture(slides / "spike.png").size == PixelSize{1920, 1080});
}

TEST_CASE("classroom mode goes from rest to fix by a clicker, gives nothing away early, and leaves no file") {
    const TubeGallery pack;
    Driver window;
    window.start({"--present", "--pack", pack.path()});
    CHECK(window.probe().at("scale") > 1.7);
    CHECK(slide(window) == "hinge Rest");
    CHECK(window.shows("Would you ship it?"));
    CHECK(tab(window).at("share") == 0);
    CHECK_FALSE(window.shows("hinge"));
    window.key("Page_Up");
    window.key("Page_Down");
    CHECK(slide(window) == "hinge Motion");
    CHECK(tab(window).at("playing") == true);
    CHECK_FALSE(window.shows("hinge"));
    CHECK_FALSE(window.shows("Its symptom"));
    window.key("space");
    CHECK(window.shows("The hinge %s Жёсткий"));
    CHECK(window.shows("Weight of upper"));
    CHECK(tab(window).at("share") == 1);
    window.key("Right");
    CHECK(window.shows("Its cause."));
    CHECK_FALSE(window.has("exhibit.fixed"));

    window.move({1200, 100});
    CHECK(hue_of(colour_at(screen(window, "classroom"), 1209 / 1280.0, 100 / 720.0)) == 'r');
    window.key("period");
    CHECK(std::ranges::max(screen(window, "classroom-blank").rgb) == 0);
    window.key("Page_Down"); // It only brings the slide back.
    CHECK(slide(window) == "hinge Cause");

    window.click("exhibit.broken");
    CHECK(window.shows("Its fix."));
    CHECK(window.shows("Every vertex is weighted"));
    CHECK(window.has("exhibit.fixed"));
    window.key("Page_Down");
    CHECK(slide(window) == "spike Rest");
    window.key("End");
    window.key("Right");
    CHECK(slide(window) == " End");
    CHECK_THROWS_WITH(window.key("Escape"), doctest::Contains("ended with status 0"));
    CHECK(files_in(window.folder()) == std::set<std::string>{"probe.json", "program.log", "server.log"});
}

TEST_CASE("Present fills the screen from a small window, and Escape gives the window back") {
    const TubeGallery pack;
    Driver window;
    open_gallery(window, pack);
    const auto right_edge = [&](const char* control) { return window.box(control).at(1).x; };
    REQUIRE(Child({"xdotool", "search", "--name", "Weightroom", "windowsize", "1000", "600"},
                  {{"DISPLAY", window.display()}})
                .wait() == 0);
    window.move({500, 20});
    window.click("gallery.spike");
    const int before = right_edge("exhibit.present");
    CHECK(before < 1000);
    window.click("exhibit.present");
    CHECK(slide(window) == "spike Rest");
    CHECK_FALSE(window.has("tab.gallery"));
    CHECK(right_edge("present.leave") > 1240);
    window.key("Escape");
    CHECK(right_edge("exhibit.present") == before);
    CHECK(window.probe().at("scale") == 1);
}

} // namespace weightroom::test
