#include <doctest/doctest.h>

#include "engine/region.h"
#include "exercises/editing.h"
#include "exercises/sights.h"
#include "exercises/stroking.h"
#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

const action::Spot on_the_shin{{0.12F, 0.3F, 0.05F}, FaultKind::bleed};

action::SetPose raised(const Play& play, float degrees) {
    return {pose_of({play.joint(), Axis::bend, degrees})};
}

} // namespace

TEST_CASE("posing takes nine tenths of the range and a picture, and the arm may come down again") {
    Play play("shoulder");
    CHECK_FALSE(play(action::Sweep{}).accepted());
    play.all({action::Bind{}, raised(play, 80), action::Screenshot{}});
    CHECK_FALSE(play->met(Criterion::posed));
    play.all({raised(play, 81), raised(play, 30)});
    CHECK(play->met(Criterion::posed));
    play(raised(play, 500));
    CHECK(play->bench().pose() == raised(play, 90).pose);
}

TEST_CASE("views stay locked until a fault is spotted") {
    Play play("shoulder");
    play.pose();
    CHECK(play->locked(View::strain));
    CHECK(play->locked(View::dominant));
    CHECK_FALSE(play->locked(View::shaded));
    const Outcome outcome = play(play.spot_of(FaultKind::unweighted));
    CHECK(outcome.sight->vertices == play.fault(FaultKind::unweighted).points);
    CHECK_FALSE(play->locked(View::strain));
}

TEST_CASE("a spot needs a pose that shows the fault, and a refusal costs nothing") {
    Play play("shoulder");
    play(action::Bind{});
    const action::Spot spot = play.spot_of(FaultKind::pinch);
    CHECK(says(play(spot).reply, "At rest"));
    play(raised(play, 1));
    CHECK_FALSE(play(spot).accepted());
    CHECK(play->record().tries == 0);

    play(action::Sweep{});
    CHECK(play(action::Spot{play->body().symmetry.reflected(spot.at), spot.kind}).tone == Tone::miss);
    CHECK(says(play(spot).reply, "candy wrapper"));
    CHECK(play->met(Criterion::spotted));
}

TEST_CASE("the right place with the wrong name is a miss that teaches") {
    Play play("shoulder");
    play.pose();
    const Outcome outcome = play(action::Spot{play.spot_of(FaultKind::pinch).at, FaultKind::unweighted});
    CHECK(outcome.tone == Tone::miss);
    CHECK(says(outcome.reply, "those vertices do move"));
    CHECK(play->record().misses == 1);
}

TEST_CASE("something real but harmless is no miss") {
    Play play("shoulder");
    play.pose();
    const Skeleton& skeleton = play->body().skeleton;
    const JointId elbow = find_joint(skeleton, "forearm.R");
    Pose pose = play->bench().pose();
    pose.set(elbow, Axis::bend, 100);
    play(action::SetPose{pose});
    CHECK(play(action::Spot{skeleton[elbow].head + Vec3{0, 0, 0.04F}, FaultKind::pinch}).tone == Tone::plain);
    const Vec3 crowded = play->body().mesh.positions[play.gate(GateKind::tidy).sight.vertices.front()];
    CHECK(play(action::Spot{crowded, FaultKind::too_many_influences}).tone == Tone::plain);
    CHECK(play->record().misses == 0);
    CHECK_FALSE(play->met(Criterion::spotted));
}

TEST_CASE("five misses show a fault, and then only another one counts as spotted") {
    Play play("shoulder");
    play.pose();
    for (int miss = 0; miss < 4; ++miss) {
        CHECK_FALSE(play(on_the_shin).sight);
    }
    CHECK(play(on_the_shin).sight);
    CHECK(play->with_help());
    CHECK(play->step() == Step::fix);

    const FaultKind shown = play->record().key[*play->record().focus].finding.kind;
    const action::Spot again = play.spot_of(shown);
    play(again);
    play(action::SetPose{pose_of({*play->body().symmetry.joint_twin[play.joint()], Axis::bend, 90})});
    CHECK(says(play(action::Spot{play->body().symmetry.reflected(again.at), shown}).reply, "you were shown"));
    CHECK_FALSE(play->met(Criterion::spotted));

    REQUIRE(shown != FaultKind::pinch);
    play.all({action::Sweep{}, play.spot_of(FaultKind::pinch)});
    CHECK(play->met(Criterion::spotted));
}

TEST_CASE("hints go from where to pose, to where to look, to showing it, and then to the gates") {
    Play play("shoulder");
    play.pose();
    CHECK(says(play(action::Hint{}).reply, "90°"));
    CHECK(says(play(action::Hint{}).reply, "ribs"));
    CHECK_FALSE(play->with_help());
    const Outcome last = play(action::Hint{});
    REQUIRE(last.sight);
    CHECK(pictured(play->body(), play->bench().weights(), play->record().key[*play->record().focus].finding,
                   {last.sight->pose}, last.sight->camera));
    const std::string open_gate = play.gate(GateKind::smooth).detail;
    CHECK(play(action::Hint{}).reply == open_gate);
    CHECK(play->record().hints == 4);

    play.all(only(Play("shoulder").solution(), edit_names)).finish();
    CHECK_FALSE(play->step());
    CHECK_FALSE(play->complete());
}

TEST_CASE("the after picture takes the pose and camera of the before") {
    Play play("finger");
    const Camera camera{{0.03F, 0.13F, 0}, 80, 5, 0.3F};
    play.all({action::Bind{}, raised(play, 85), action::Screenshot{std::nullopt, camera}, action::Fill{},
              raised(play, 20)});
    const Outcome outcome = play(action::Screenshot{});
    REQUIRE(outcome.shots.size() == 1);
    CHECK(outcome.shots[0].role == ShotRole::after);
    CHECK(outcome.shots[0].camera == camera);
    CHECK(outcome.shots[0].pose == raised(play, 85).pose);
    CHECK(play->bench().pose() == raised(play, 85).pose);
}

TEST_CASE("a before picture that shows no fault is drawn again where the fault was spotted") {
    Play play("shoulder");
    play.all({action::Bind{}, action::Sweep{},
              action::Screenshot{std::nullopt, Camera{{0, 0.2F, 0}, 0, 0, 1}}, raised(play, 70)});
    const Outcome outcome = play(play.spot_of(FaultKind::bleed));
    REQUIRE(outcome.shots.size() == 1);
    const Shot& shot = outcome.shots[0];
    CHECK(shot.redrawn);
    CHECK(shot.pose == raised(play, 70).pose);
    CHECK(pictured(play->body(), play->weights_in(shot), play.fault(FaultKind::bleed), {shot.pose},
                   shot.camera));
}

TEST_CASE("nearness to the worst pose grows as the chord of the turn") {
    Play play("shoulder");
    play(action::Bind{});
    CHECK(play->worst_pose() == raised(play, 90).pose);
    CHECK(play->nearness_to_worst({}) == 0);
    CHECK(play->nearness_to_worst(raised(play, 60).pose) ==
          doctest::Approx(std::sin(pi / 6) / std::sin(pi / 4)).epsilon(0.01));
    CHECK(play->nearness_to_worst(play->worst_pose()) == doctest::Approx(1));
}

TEST_CASE("undo and redo restore every bit, and a preview is what the stroke will do") {
    Play play("finger");
    play(action::Bind{});
    CHECK_FALSE(play(action::Undo{}).accepted());
    std::vector<Weights> states{play->bench().weights()};
    for (const Action& edit : only(Play("finger").solution(), edit_names)) {
        const auto* stroke = std::get_if<action::Stroke>(&edit);
        const Weights preview = stroke != nullptr ? StrokeTrail().preview(play->bench(), *stroke) : Weights();
        play(edit);
        states.push_back(play->bench().weights());
        CHECK((stroke == nullptr || preview == states.back()));
    }
    REQUIRE(states.size() > 1);
    for (auto state = states.rbegin() + 1; state != states.rend(); ++state) {
        play(action::Undo{});
        CHECK(play->bench().weights() == *state);
    }
    play(action::Redo{});
    CHECK(play->bench().weights() == states[1]);
    play(action::Limit{2});
    CHECK_FALSE(play(action::Redo{}).accepted());
}

TEST_CASE("a lesson refuses tools that it does not name, and an empty answer") {
    Play play("finger");
    play(action::Bind{});
    CHECK_FALSE(play(action::Mirror{}).accepted());
    CHECK(says(play(action::Select{.all = true}).reply, "not one of this lesson's tools"));
    CHECK_FALSE(play(action::Plant{}).accepted());
    CHECK_FALSE(play(action::SetLimit{8}).accepted());
    CHECK_FALSE(play(action::MarkDeliberate{GateKind::smooth, "I like it."}).accepted());
    CHECK_FALSE(play(action::Reflect{" \n x "}).accepted());
    CHECK(play(action::Reflect{"没有动"}).accepted());
}

TEST_CASE("a cancelled Action leaves the attempt as it was") {
    Play play("finger");
    Task task;
    task.cancel();
    CHECK_THROWS_AS(play.attempt.apply(action::Bind{}, task), Cancelled);
    CHECK(play->step() == Step::bind);
}

TEST_CASE("an edit that makes things worse says so, and how to get back") {
    Play play("shoulder");
    play(action::Bind{});
    const action::Stroke wrong_mode{
        {play.joint(), PaintMode::add, 1}, 0.09F, {play.spot_of(FaultKind::bleed).at}};
    const Outcome painted = play(wrong_mode);
    CHECK(painted.tone == Tone::miss);
    CHECK(says(painted.reply, "Undo"));
    CHECK(says(play(action::Stroke{{play.joint(), PaintMode::subtract, 1}, 0.03F, wrong_mode.dabs}).reply,
               "Paint spine_0"));

    Play mended("shoulder");
    for (const Action& action : only(mended.solution(), {"bind", "smooth", "paint", "fill"})) {
        CHECK(mended(action).tone != Tone::miss);
    }
    CHECK(says(mended(action::Mirror{MirrorFrom::negative_x}).reply, "mirror the other way"));
}

TEST_CASE("the fringe of a bleed keeps its gate open until it is too faint to see") {
    Play play("shoulder");
    play.all({action::Bind{}, action::Smooth{10, play.joint()}, action::Fill{}});
    action::Stroke core{{play.joint(), PaintMode::subtract, 1}, 0.001F};
    for (const PointId point :
         points_of(grown(play->body().surface,
                         region_of(play->body().surface, play.fault(FaultKind::unweighted).points), 0))) {
        core.dabs.push_back(play->body().surface.points[point]);
    }
    for (const PointId point : play.fault(FaultKind::bleed).points) {
        core.dabs.push_back(play->body().surface.points[point]);
    }
    play.all({core, action::Mirror{}});
    CHECK(says(play.gate(GateKind::smooth).detail, "still drags"));
    core.radius = 0.05F;
    play.all({core, action::Mirror{}});
    CHECK(play.gate(GateKind::smooth).holds);
}
