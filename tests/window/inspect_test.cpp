#include <doctest/doctest.h>

#include "engine/io/model.h"
#include "tests/support/tube.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

bool bleeds(Vec3 place) {
    return place.x < -0.77F && place.x > -0.93F && place.z > 0.04F;
}

/// The left forearm has four tenths of a patch on the front of the right one.
Rig bleeding_tube() {
    Rig tube = make_tube(41, 12);
    tube.weights = tube_weights(tube);
    for (VertexId vertex = 0; vertex < tube.weights.size(); ++vertex) {
        if (bleeds(tube.mesh.positions[vertex])) {
            tube.weights[vertex] = {{lower_left, 0.4F}, {lower_right, 0.6F}};
        }
    }
    return tube;
}

} // namespace

TEST_CASE("a bleed is seen in the views, edited in a vertex's table and shown by the diagnosis") {
    Driver window;
    const Rig tube = bleeding_tube();
    write_model(model_of(tube), window.folder() / "tube.glb");
    window.start({window.folder() / "tube.glb"});
    const auto screen = [&](const char* key) { return window.sandbox().at("screen").at(key); };

    const std::vector<std::pair<std::string, std::string>> legends{
        {"weights", "Weight of root"},          {"influences", "Influences on each"},
        {"strain", "Strain in this pose"},      {"sum", "Sum of each"},
        {"asymmetry", "unlike the other side"}, {"dominant", "Dominant bone"}};
    for (const auto& [view, title] : legends) {
        window.click("view." + view);
        CHECK(window.shows(title));
    }
    window.click("bones");
    window.click("ghost");
    CHECK(screen("ghost") == true);

    // The chord picks a bone with the brush in hand, and paints nothing.
    window.key("b");
    window.drag({window.place_of({-0.4F, 0, tube_radius})}, Mouse::left, "ctrl+shift");
    CHECK(screen("painted_joint") == upper_right);
    CHECK(window.sandbox().at("edits") == 0);
    window.key("b");

    const VertexId vertex = nearest_position(tube.mesh.positions, {-0.85F, 0, tube_radius});
    const auto stored = [&](JointId joint) {
        return weight_of(stored_sandbox(window).bench().weights()[vertex], joint);
    };
    window.click(window.place_of(tube.mesh.positions[vertex]));
    CHECK(screen("joint") == lower_right);
    REQUIRE(window.shows("Vertex " + std::to_string(vertex)));

    window.click("influence.lower.L.weight");
    window.type(".25");
    window.key("Return");
    CHECK(stored(lower_left) == 0.25F);
    CHECK(stored(lower_right) == doctest::Approx(0.75));
    const Box bar = window.box("influence.lower.L");
    window.drag({bar.at(0.2F), bar.at(0.4F), bar.at(0.7F)});
    CHECK(std::abs(stored(lower_left) - 0.75F) < 0.015F);
    CHECK(window.sandbox().at("edits") == 2);

    window.click("influence.add");
    window.click("option.root");
    window.type("0.2");
    window.key("Return");
    CHECK(stored(tube_root) == 0.2F);
    window.picture("inspect-1-table");
    window.click("influence.root.remove");
    CHECK_FALSE(window.has("influence.root"));
    window.click("influence.lower.R.lock");
    CHECK_FALSE(window.enabled("influence.lower.R.weight"));
    window.click("influence.lower.L.remove");
    CHECK(window.has("influence.lower.L"));
    CHECK(window.sandbox().at("edits") == 4);
    window.click("influence.lower.R.lock");

    window.click("page.Diagnose");
    REQUIRE(window.shows("Bleed"));
    window.click("finding.show");
    window.picture("inspect-2-show-me");
    CHECK(screen("painted_joint") == lower_left);
    CHECK_FALSE(window.sandbox().at("pose").empty());
    CHECK(window.shows("vertices marked"));
    window.click("finding.select");
    std::vector<VertexId> patch;
    for (VertexId each = 0; each < tube.mesh.positions.size(); ++each) {
        if (bleeds(tube.mesh.positions[each])) {
            patch.push_back(each);
        }
    }
    CHECK(stored_sandbox(window).bench().selected() == patch);

    // Sound weights clear the list by themselves, and a planted fault stays hidden until it is asked for.
    window.key("Escape");
    window.key("Escape");
    window.click("page.Bind");
    window.click("bind");
    window.click("page.Diagnose");
    CHECK(window.shows("No faults"));
    window.click("plant.open");
    window.click("plant.kind");
    window.click("option.Unweighted");
    window.click("plant");
    CHECK_FALSE(window.has("finding.0"));
    window.click("diagnose");
    CHECK(window.shows("1 fault"));
    window.click("report");
    window.click("chooser.save");
    CHECK(read_text(window.folder() / "tube-diagnosis.html").find("Unweighted") != std::string::npos);
    window.key("ctrl+z");
    CHECK(window.shows("No faults"));
}

} // namespace weightroom::test
