// Harder forms of the cheats that a pack's check tries on every lesson, on the first two loops.

#include <doctest/doctest.h>

#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

constexpr std::array cheated_lessons{"shoulder", "finger"};

Play spotted(const char* lesson) {
    Play play(lesson);
    play.pose();
    play(play.spot_of(FaultKind::pinch));
    REQUIRE(play->step() == Step::fix);
    return play;
}

void check_fails_after(const std::vector<Action>& cheat, Play play) {
    INFO(play->lesson().id, " with ", std::string(name_of(cheat.front())));
    play.all(cheat)
        .all({action::Mirror{}, action::Limit{play->record().limit}, action::Normalize{}})
        .finish();
    CHECK_FALSE(play->met(Criterion::fixed));
    CHECK_FALSE(play->complete());
}

} // namespace

TEST_CASE("cheat: flooding the mesh to one bone") {
    for (const char* lesson : cheated_lessons) {
        const Play play = spotted(lesson);
        for (const JointId joint : {JointId{0}, *play->body().skeleton[play.joint()].parent}) {
            check_fails_after({action::Flood{{joint, PaintMode::replace, 1}}}, play);
        }
    }
}

TEST_CASE("cheat: smoothing everything 200 times on top of a real repair") {
    for (const char* lesson : cheated_lessons) {
        Play play = spotted(lesson);
        check_fails_after({action::Smooth{200}}, play.all(only(Play(lesson).solution(), edit_names)));
    }
}

TEST_CASE("cheat: binding again") {
    for (const char* lesson : cheated_lessons) {
        Play play = spotted(lesson);
        const Weights first = play->bench().weights();
        check_fails_after({action::Bind{}}, play);
        check_fails_after({action::Bind{BindMethod::heat}}, play);
        play.all({action::Fill{}, action::Bind{}});
        CHECK(play->bench().weights() == first);
    }
}

TEST_CASE("cheat: on the shoulder, everything but the brush") {
    const Play play = spotted("shoulder");
    for (const int iterations : {10, 40, 100}) {
        CAPTURE(iterations);
        check_fails_after({action::Fill{}, action::Smooth{iterations, play.joint()}}, play);
        check_fails_after({action::Fill{}, action::Smooth{iterations}}, play);
    }
}

TEST_CASE("cheat: wrecking the weights after the proof") {
    Play play("finger");
    play.all(play.solution());
    play(action::Flood{{0, PaintMode::replace, 1}});
    CHECK_FALSE(play.gate(GateKind::follows).holds);
    CHECK_FALSE(play->complete());
    play(action::Undo{});
    CHECK(play->complete());
}

TEST_CASE("a stray stroke far from the fault trips a guard, which shows where") {
    Play play("shoulder");
    play.all(play.solution());
    const Vec3 knee =
        play->body().skeleton[find_joint(play->body().skeleton, "shin.L")].head + Vec3{0, 0, 0.05F};
    play(action::Stroke{{play.joint(), PaintMode::add, 0.3F}, 0.05F, {knee}});
    const Gate& guard = play.gate(GateKind::no_worse);
    REQUIRE_FALSE(guard.holds);
    CHECK(guard.reopened_by == "Paint upperarm.L (add)");
    REQUIRE_FALSE(guard.sight.vertices.empty());
    for (const VertexId vertex : guard.sight.vertices) {
        CHECK(distance(play->body().mesh.positions[vertex], knee) < 0.05F);
    }
}
