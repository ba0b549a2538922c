// The rigging panels in the real window.

#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/io/model.h"
#include "engine/io/obj.h"
#include "exercises/goals.h"
#include "exercises/rigging/rigging.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

void drag_across(Driver& window, Vec3 from, Vec3 to) {
    window.drag({window.place_of(from), window.place_of(lerp(from, to, 0.5F)), window.place_of(to)});
}

void give_answer(Driver& window, const std::string& option) {
    window.click("option." + option);
    window.click("primary");
}

} // namespace

TEST_CASE("a handle is dragged, given a pole, refused a cycle and switched to FK in the IK lesson") {
    Driver window;
    window.start();
    CHECK_FALSE(window.has("open.ik-and-constraints"));
    window.click("home.pack.rigging");
    CHECK(window.shows("0 of 7 complete"));
    window.picture("home-rigging");
    window.click("open.ik-and-constraints");
    const Skeleton human = make_character(Character::human).skeleton;
    const auto head_of = [&](const char* joint) { return human[find_joint(human, joint)].head; };
    const auto ring = [&] {
        const Attempt attempt = stored_attempt(window, "ik-and-constraints");
        return *attempt.step_at_hand()->goal->targets.back().place;
    };
    window.click("primary");
    drag_across(window, head_of("foot.L"), ring());
    window.picture("ik-1-flipped");
    window.click("primary");
    give_answer(window, "free");
    window.click("constraint.0");
    window.click("constraint.add_pole");
    window.picture("ik-2-pole");
    window.click("primary");

    window.click(window.place_of(head_of("hand.L")));
    window.click("ik.add");
    drag_across(window, head_of("hand.L"), ring());
    window.click("primary");
    window.choose("bone.parent", "forearm.L");
    CHECK(window.shows("dependency cycle"));
    window.picture("ik-3-cycle");
    window.click("primary");
    give_answer(window, "root");

    window.click("constraint.2");
    window.click("constraint.switch.FK");
    window.click("primary");
    window.choose("rig.joint", "head");
    window.choose("constraint.add", "Limit rotation");
    for (int notches = 0; !window.has("constraint.reason"); ++notches) {
        REQUIRE(notches < 100);
        window.click(window.box("constraint.4").at(0.5F), Mouse::wheel_down);
    }
    window.click("constraint.reason");
    window.type("100% of %s");
    window.key("Return");
    window.click("primary");
    const Attempt attempt = stored_attempt(window, "ik-and-constraints");
    CHECK((attempt.met(Criterion::reached) && attempt.met(Criterion::answered)));
    CHECK(attempt.bench().rigging().constraints.back().reason == "100% of %s");
}

TEST_CASE("a bare mesh is turned round, rigged, given a motion and exported, and comes back with its undo") {
    Driver window;
    const std::filesystem::path file = window.folder() / "bare.obj";
    write_obj(make_character(Character::human).mesh, file);
    window.start({file.string()});
    window.click("preflight.turn.180");
    CHECK(window.shows("1 to mend"));
    window.picture("rig-1-preflight");
    window.click("preflight.fix");
    CHECK(window.shows("Nothing to mend"));

    window.click("rig.markers");
    CHECK_FALSE(window.enabled("markers.build"));
    window.click("markers.find");
    window.picture("rig-2-markers");
    window.click("markers.build");
    CHECK(window.shows("52 joints"));
    window.click("rig.armature");
    window.choose("rig.joint", "neck");
    window.click("bone.name");
    window.type("Hals %d");
    window.key("Return");
    window.click("bone.head");
    window.type("1 2");
    window.key("Return");
    CHECK(window.shows("not three numbers"));
    window.click("rig.controls");
    window.click("root.add");

    window.click("rig.retarget");
    window.choose("motion.builtin", "Walk");
    CHECK(window.sandbox().at("playing"));
    window.key("space");
    window.picture("rig-3-retarget");
    window.click("rig.final_check");
    CHECK(window.shows("to answer"));
    window.picture("rig-4-final");
    window.click("export");
    window.key("ctrl+a");
    window.type((window.folder() / "rigged.glb").string());
    window.key("Return");
    window.click("export.close");
    const Model exported = read_model(window.folder() / "rigged.glb");
    CHECK(exported.rig.skeleton.size() == 54);
    CHECK(exported.clips.size() == 1);
    CHECK_NOTHROW(find_joint(exported.rig.skeleton, "Hals %d"));

    window.crash();
    window.start({file.string()});
    CHECK(window.shows("54 joints"));
    for (int step = 0; step < 4; ++step) {
        window.click("undo");
    }
    CHECK(window.shows("no skeleton"));
}

} // namespace weightroom::test
