#include <doctest/doctest.h>

#include "engine/edit/brush.h"
#include "tests/exercises/play.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

Rig sound_tube() {
    Rig tube = make_tube(161, 24);
    tube.weights = tube_weights(tube);
    return tube;
}

action::Stroke dab(JointId joint, PaintMode mode, float weight, float x, float radius = 0.06F) {
    return {{joint, mode, weight}, radius, {{x, tube_radius, 0}}};
}

Rig with(Rig rig, const action::Stroke& stroke) {
    const Surface surface = weld(rig.mesh);
    paint_weights(rig.weights, surface, stroke.paint, stroke_coverage(surface, stroke.dabs, stroke.radius));
    return rig;
}

} // namespace

TEST_CASE(
    "a model with no fault says so, cannot be passed as it is, and takes a planted fault of each kind") {
    Play play(sound_tube());
    CHECK(says(play(action::Bind{}).reply, "finds no"));
    CHECK(play->nothing_to_find());
    CHECK_FALSE(Play(play)
                    .all({action::SetPose{pose_of({1, Axis::bend, 90})}, action::Screenshot{}})
                    .finish()
                    ->met(Criterion::fixed));
    for (const FaultKind kind : {FaultKind::pinch, FaultKind::bleed, FaultKind::unweighted}) {
        CAPTURE(name_of(kind));
        Play planted = play;
        REQUIRE(planted(action::Plant{kind}).accepted());
        CHECK(planted->record().key.front().finding.kind == kind);
        CHECK(planted->step() == Step::pose);
        CHECK(planted->given_weights() == sound_tube().weights);
        CHECK(planted.all(planted.solution())->complete());
    }
}

TEST_CASE("seeds plant different faults, and the same seed the same") {
    const auto planted = [](Seed seed) {
        return Play(sound_tube(), seed).all({action::Bind{}, action::Plant{}})->bench().weights();
    };
    CHECK(planted(0) == planted(0));
    CHECK(planted(0) != planted(3));
}

TEST_CASE("a file keeps its weights unless a method is chosen, and one with none is bound") {
    CHECK(Play(sound_tube()).all({action::Bind{}})->bench().weights() == sound_tube().weights);
    CHECK(Play(sound_tube()).all({action::Bind{BindMethod::heat}})->bench().weights() !=
          sound_tube().weights);
    CHECK(Play(make_tube()).all({action::Bind{}})->record().method == BindMethod::automatic);
}

TEST_CASE("the gates look only around the fault that was chosen") {
    Play play(
        with(with(sound_tube(), dab(2, PaintMode::add, 0.5F, -0.8F)), dab(4, PaintMode::add, 0.15F, 0.4F)));
    play.pose();
    REQUIRE(play.joint() == 2);
    play(action::SetPose{pose_of({4, Axis::bend, 90})});
    CHECK(play(action::Spot{{0.4F, tube_radius, 0}, FaultKind::bleed}).tone == Tone::success);
    CHECK(play.joint() == 4);
    play(dab(4, PaintMode::subtract, 1, 0.4F, 0.12F));
    CHECK(play.finish()->complete());
}

TEST_CASE("the limit is a setting, and what is around the fault can be deliberate, but not the fault") {
    Rig rig = with(sound_tube(), dab(2, PaintMode::add, 0.5F, -0.6F));
    Play play(with(rig, dab(1, PaintMode::add, 0.2F, 0.6F)));
    play.pose();
    play(play.spot_of(FaultKind::bleed));
    CHECK_FALSE(play(action::MarkDeliberate{GateKind::smooth, "It is a style."}).accepted());
    play.all({dab(2, PaintMode::subtract, 1, -0.6F, 0.12F), action::SetLimit{1}});
    CHECK_FALSE(play.gate(GateKind::tidy).holds);
    play(action::SetLimit{2});
    CHECK(play.gate(GateKind::tidy).holds);

    CHECK_FALSE(play.gate(GateKind::symmetric).holds);
    CHECK_FALSE(play(action::MarkDeliberate{GateKind::symmetric, " "}).accepted());
    play(action::MarkDeliberate{GateKind::symmetric, "The left elbow has a pad."});
    CHECK(play->record().deliberate.at(0).reason == "The left elbow has a pad.");
    CHECK(play.finish()->complete());
}

TEST_CASE("flooding, smoothing flat and binding again fail on a learner's model too") {
    Play play(with(sound_tube(), dab(2, PaintMode::add, 0.5F, -0.8F)));
    play.pose();
    play(play.spot_of(FaultKind::bleed));
    for (const Action& cheat : std::vector<Action>{
             action::Flood{{0, PaintMode::replace, 1}}, action::Flood{{2, PaintMode::replace, 0}},
             action::Smooth{200}, action::Bind{}, action::Bind{BindMethod::heat}}) {
        CAPTURE(name_of(cheat));
        Play cheater = play;
        cheater.all({cheat, action::Limit{4}, action::Normalize{}});
        for (const GateKind gate : all_gates) {
            cheater(action::MarkDeliberate{gate, "Because."});
        }
        CHECK_FALSE(cheater.finish()->complete());
    }
}

TEST_CASE("own-model is completed on real characters" * doctest::skip(no_corpus())) {
    for (const char* file :
         {"planted/bleed.glb", "planted/pinch.glb", "planted/unweighted.glb", "models/kaykit_knight.glb",
          "models/m2m_human_female.glb", "models/webxr_hand_right.glb"}) {
        INFO(std::string(file));
        Play play(load_character(*builtin_lesson("own-model"), 0, corpus_file(file)));
        CHECK(play.all(play.solution())->complete());
        CHECK(play->record().planted == std::string_view(file).starts_with("models"));
    }
}
