// The built-in lessons can be solved, in more ways than one, and say nothing false about their own models.

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "tests/exercises/play.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

constexpr std::array lessons{"shoulder", "finger"};

} // namespace

TEST_CASE("each variant's solution completes it, a step at a time, and so does an unsteady copy") {
    for (const char* lesson : lessons) {
        for (Seed seed = 0; seed < builtin_lesson(lesson)->variants.size(); ++seed) {
            INFO(std::string(lesson), " ", seed);
            Play play(lesson, seed);
            const std::vector<Action> solution = play.solution();
            std::vector<Step> steps;
            for (const Action& action : solution) {
                REQUIRE(play->step());
                steps.push_back(*play->step());
                CHECK(play(action).accepted());
            }
            steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
            CHECK(steps == std::vector(loop_steps.begin(), loop_steps.end()));
            CHECK(play->complete());
            CHECK_FALSE(play->with_help());
            CHECK_FALSE(play->record().before->redrawn);
            CHECK(play->record().after->measure.faulty_vertices == 0);
            CHECK(play->record().after->measure.peak_strain < play->record().before->measure.peak_strain / 2);
            CHECK(Play(lesson, seed).all(jittered(solution, seed))->complete());
        }
    }
}

TEST_CASE("the diagnosis finds exactly the faults that each variant plants, and none at rest") {
    for (const char* lesson : lessons) {
        for (Seed seed = 0; seed < builtin_lesson(lesson)->variants.size(); ++seed) {
            INFO(std::string(lesson), " ", seed);
            Play play(lesson, seed);
            play(action::Bind{});
            std::vector<FaultKind> planted;
            for (const FaultRecipe& recipe : play->lesson().variant(seed).faults) {
                planted.insert(planted.end(), recipe.both_sides ? 2 : 1, recipe.kind);
            }
            REQUIRE_FALSE(planted.empty());
            std::vector<FaultKind> found;
            for (const KeyFault& entry : play->record().key) {
                found.push_back(entry.finding.kind);
                CHECK(entry.finding.severity == Severity::fault);
                CHECK(showing(entry.finding, play->body(), play->bench().weights(),
                              skinning_matrices(play->body().skeleton, {})) == 0);
            }
            CHECK(std::is_permutation(planted.begin(), planted.end(), found.begin(), found.end()));
        }
    }
}

TEST_CASE("leave out any part of a solution, and its criterion is not met") {
    struct Gap {
        std::vector<std::string_view> names;
        Criterion unmet;
    };
    for (const char* lesson : lessons) {
        const std::vector<Action> solution = Play(lesson).solution();
        std::vector<Gap> gaps{{{"sweep", "pose"}, Criterion::posed}, {{"spot"}, Criterion::spotted},
                              {edit_names, Criterion::fixed},        {{"screenshot"}, Criterion::posed},
                              {{"reflect"}, Criterion::reflected},   {{"bind"}, Criterion::posed}};
        for (const Action& edit : only(solution, edit_names)) {
            gaps.push_back({{name_of(edit)}, Criterion::fixed});
        }
        for (const Gap& gap : gaps) {
            INFO(std::string(lesson), " without ", std::string(gap.names.front()));
            Play play(lesson);
            play.all(without(solution, gap.names));
            CHECK_FALSE(play->met(gap.unmet));
            CHECK_FALSE(play->complete());
        }
    }
}

TEST_CASE("the shoulder passes by another route: the other arm, the other order, and brushes alone") {
    Play play("shoulder");
    const Body& body = play->body();
    const JointId arm = find_joint(body.skeleton, "upperarm.R");
    play.all({action::Bind{}, action::SetPose{pose_of({arm, Axis::bend, 82})}, action::Screenshot{}});
    const auto dabs = [&](FaultKind kind) {
        std::vector<Vec3> places;
        for (const PointId point : play.fault(kind).points) {
            places.push_back(body.symmetry.reflected(body.surface.points[point]));
        }
        return places;
    };
    CHECK(play(action::Spot{dabs(FaultKind::pinch).back(), FaultKind::volume_loss}).tone == Tone::success);
    play.all({action::Stroke{{find_joint(body.skeleton, "spine_01"), PaintMode::add, 0.5F},
                             0.02F,
                             dabs(FaultKind::unweighted)},
              action::Stroke{{arm, PaintMode::replace, 0}, 0.05F, dabs(FaultKind::bleed)},
              action::Stroke{{0, PaintMode::smooth, 1}, 0.06F, dabs(FaultKind::pinch)}, action::Limit{4},
              action::Normalize{}, action::Mirror{MirrorFrom::negative_x}});
    CHECK(play.finish()->complete());
}

TEST_CASE("the finger passes by another route: Fill, and smoothing the whole hand") {
    Play play("finger");
    play.pose();
    play.all({play.spot_of(FaultKind::pinch), action::Fill{}, action::Smooth{10}, action::Limit{3},
              action::Normalize{}});
    CHECK(play.finish()->complete());
}

TEST_CASE("a learner may press Smooth three times, or half as hard") {
    for (const char* lesson : lessons) {
        for (const int iterations : {5, 30}) {
            INFO(std::string(lesson), " ", iterations);
            std::vector<Action> actions = Play(lesson).solution();
            REQUIRE_FALSE(only(actions, {"smooth"}).empty());
            for (Action& action : actions) {
                if (auto* smooth = std::get_if<action::Smooth>(&action)) {
                    smooth->iterations = iterations;
                }
            }
            CHECK(Play(lesson).all(actions)->complete());
        }
    }
}

TEST_CASE("smoothing one side of a crease leaves its gate open") {
    Play play("finger");
    play(action::Bind{});
    const Vec3 back_of_knuckle = play->body().skeleton[play.joint()].head + Vec3{0, 0, 0.009F};
    REQUIRE(play(action::Stroke{{0, PaintMode::smooth, 1}, 0.011F, {back_of_knuckle}}).checkpoint);
    CHECK_FALSE(play.gate(GateKind::smooth).holds);
    play(action::Smooth{10, play.joint()});
    CHECK(play.gate(GateKind::smooth).holds);
}

TEST_CASE("order matters as the finger's card says") {
    Play play("finger");
    play.pose().all({action::Smooth{10}, action::Normalize{}});
    CHECK_FALSE(play.gate(GateKind::weighted).holds);
    play.all({action::Fill{}, action::Limit{3}});
    CHECK(says(play.gate(GateKind::tidy).detail, "do not sum to 1"));
    play(action::Normalize{});
    CHECK(play.gate(GateKind::tidy).holds);

    const Outcome smoothed = play(action::Smooth{10, play.joint()});
    CHECK(says(play.gate(GateKind::tidy).detail, "More than 3 influences"));
    CHECK(play.gate(GateKind::tidy).reopened_by == "Smooth around index_02.L");
    CHECK(says(smoothed.reply, "reopened"));
    play(action::Undo{});
    CHECK(play.gate(GateKind::tidy).holds);
}

TEST_CASE("mirroring from the unmended side brings the faults back") {
    Play play("shoulder");
    play.all(only(play.solution(), {"bind", "smooth", "paint", "fill"}));
    CHECK(says(play.gate(GateKind::smooth).detail, "Mirror left to right"));
    play.all({action::Mirror{MirrorFrom::negative_x}, action::Limit{4}, action::Normalize{}});
    CHECK(play.gate(GateKind::symmetric).holds);
    CHECK_FALSE(play.gate(GateKind::smooth).holds);
}
