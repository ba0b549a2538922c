// Each cheat is given every advantage: an honest pose, spot and answer, and a tidy-up afterwards.

#include <doctest/doctest.h>

#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

constexpr std::array lessons{"shoulder", "finger"};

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

TEST_CASE("cheat: doing nothing") {
    for (const char* lesson : lessons) {
        for (const Criterion criterion : all_criteria) {
            CHECK_FALSE(Play(lesson)->met(criterion));
        }
        CHECK_FALSE(spotted(lesson).finish()->complete());
    }
}

TEST_CASE("cheat: never leaving rest") {
    for (const char* lesson : lessons) {
        Play play(lesson);
        play.all(without(play.solution(), {"sweep", "pose"}));
        CHECK(play->done(Step::fix));
        CHECK_FALSE(play->met(Criterion::posed));
        CHECK_FALSE(play->met(Criterion::spotted));
        CHECK_FALSE(play->met(Criterion::fixed));
    }
}

TEST_CASE("cheat: clicking everywhere") {
    for (const char* lesson : lessons) {
        Play play(lesson);
        play.pose();
        const std::vector<Vec3>& places = play->body().mesh.positions;
        for (std::size_t vertex = 0; vertex < places.size(); vertex += 97) {
            for (const FaultKind kind : {FaultKind::pinch, FaultKind::bleed, FaultKind::unweighted}) {
                play(action::Spot{places[vertex], kind});
            }
        }
        play(play.spot_of(FaultKind::pinch));
        play.all(only(Play(lesson).solution(), edit_names)).finish();
        CHECK(play->met(Criterion::fixed));
        CHECK(play->with_help());
        CHECK_FALSE(play->complete());
    }
}

TEST_CASE("cheat: flooding the mesh to one bone") {
    for (const char* lesson : lessons) {
        const Play play = spotted(lesson);
        for (const JointId joint : {JointId{0}, play.joint(), *play->body().skeleton[play.joint()].parent}) {
            check_fails_after({action::Flood{{joint, PaintMode::replace, 1}}}, play);
        }
    }
}

TEST_CASE("cheat: deleting all weights") {
    for (const char* lesson : lessons) {
        const Play play = spotted(lesson);
        std::vector<Action> floods;
        floods.reserve(play->body().skeleton.size());
        for (JointId joint = 0; joint < play->body().skeleton.size(); ++joint) {
            floods.emplace_back(action::Flood{{joint, PaintMode::replace, 0}});
        }
        floods.emplace_back(action::Fill{});
        check_fails_after(floods, play);
    }
}

TEST_CASE("cheat: smoothing everything 200 times, even on top of a real repair") {
    for (const char* lesson : lessons) {
        Play play = spotted(lesson);
        check_fails_after({action::Smooth{200}, action::Fill{}}, play);
        check_fails_after({action::Smooth{200}}, play.all(only(Play(lesson).solution(), edit_names)));
    }
}

TEST_CASE("cheat: taking the after picture at rest") {
    for (const char* lesson : lessons) {
        Play play = spotted(lesson);
        play.all(only(Play(lesson).solution(), edit_names));
        play(action::SetPose{});
        CHECK_FALSE(play(action::Screenshot{}).accepted());
        CHECK_FALSE(play.finish()->complete());
    }
}

TEST_CASE("cheat: binding again") {
    for (const char* lesson : lessons) {
        Play play = spotted(lesson);
        const Weights first = play->bench().weights();
        check_fails_after({action::Bind{}}, play);
        check_fails_after({action::Bind{BindMethod::heat}}, play);
        play.all({action::Fill{}, action::Bind{}});
        CHECK(play->bench().weights() == first);
    }
}

TEST_CASE("cheat: the tidy-up that a prompt can ask for, which improves the counts and no more") {
    for (const char* lesson : lessons) {
        Play play = spotted(lesson);
        play.all({action::Smooth{10, play.joint()}, action::Mirror{}, action::Limit{play->record().limit},
                  action::Normalize{}});
        CHECK(play.gate(GateKind::tidy).holds);
        CHECK_FALSE(play.finish()->complete());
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
    for (const VertexId vertex : guard.sight.vertices) {
        CHECK(distance(play->body().mesh.positions[vertex], knee) < 0.05F);
    }
}
