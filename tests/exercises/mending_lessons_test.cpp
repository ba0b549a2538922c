// What the lessons that mend weights say about their own models is true, and more than one route passes them.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "engine/diagnose/audit.h"
#include "engine/diagnose/diagnose.h"
#include "engine/skin/reference.h"
#include "exercises/lottery.h"
#include "exercises/mending.h"
#include "tests/exercises/studies.h"
#include "tests/support/worse.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

std::vector<Action> solution_from(const Play& play, std::string_view name) {
    std::vector<Action> actions = Play(play->lesson().id, play->seed()).solution();
    actions.erase(actions.begin(),
                  std::ranges::find(actions, name, [](const Action& action) { return name_of(action); }));
    return actions;
}

Audit audit_of(const Play& play) {
    return audit_weights(play->bench().weights(), play->body().surface, play->body().symmetry, 4);
}

std::vector<Vec3> skinned(const Play& play, const Pose& pose, WeightUse use = WeightUse::normalized) {
    return skin_reference(play->body().mesh, play->bench().weights(),
                          skinning_matrices(play->body().skeleton, pose), SkinMethod::linear, use)
        .positions;
}

/// The farthest that the pose takes any of the points.
float travel(const Play& play, const std::vector<PointId>& points, const Pose& pose) {
    const std::vector<Vec3> posed = skinned(play, pose);
    float most = 0;
    for (const VertexId vertex : vertices_of(play->body().surface, points)) {
        most = worse_of(most, distance(posed[vertex], play->body().mesh.positions[vertex]));
    }
    return most;
}

/// The most that two copies of one point lie apart.
float widest_crack(const Play& play, const Pose& pose, WeightUse use) {
    const Surface& surface = play->body().surface;
    const std::vector<Vec3> posed = skinned(play, pose, use);
    float most = 0;
    for (VertexId vertex = 0; vertex < posed.size(); ++vertex) {
        most =
            std::max(most, distance(posed[vertex], posed[surface.copies[surface.point_of[vertex]].front()]));
    }
    return most;
}

const Finding& fault_of(const Play& play, FaultKind kind, JointId joint) {
    for (const Finding* fault : faults_to_mend(play.attempt)) {
        if (fault->kind == kind && fault->joint == joint) {
            return *fault;
        }
    }
    throw std::logic_error("the answer key has no such fault");
}

const Finding& planted_bleed(const Play& play, std::size_t recipe) {
    return fault_of(play, FaultKind::bleed, joint_named(play, recipes_of(play.attempt)[recipe].joint));
}

Play& tidy_and_prove(Play& play) {
    return play.all({action::Mirror{}, action::Limit{}, action::Normalize{}, action::Sweep{}}).finish();
}

} // namespace

TEST_CASE(
    "bleed: each movement drags skin of another limb, and of the arm's bones only a thumb is to blame") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        const Play play = played_to("bleed", "Pose", seed);
        const Skeleton& skeleton = play->body().skeleton;
        CHECK(audit_of(play).unweighted.empty());
        CHECK(audit_of(play).not_normalized.empty());
        for (std::size_t index = 0; index < 2; ++index) {
            const Turn& turn = play->movements()[index];
            const Finding& bleed = planted_bleed(play, index);
            CHECK(travel(play, bleed.points, pose_of(turn)) > 0.08F);
            CHECK_FALSE(carried_by(skeleton, turn.joint)[commonest_home(play->body(), bleed.points)]);
        }
        for (const PointId point : planted_bleed(play, 0).points) {
            for (const Influence& influence : play->bench().weights()[point]) {
                CHECK((!carried_by(skeleton, play.joint())[influence.joint] ||
                       skeleton[influence.joint].name.starts_with("thumb")));
            }
        }
    }
}

TEST_CASE("bleed: neither smoothing nor mirroring cures it") {
    const Play play = played_to("bleed", "Fix");
    for (const Action& attempt :
         std::vector<Action>{action::Smooth{30}, action::Mirror{MirrorFrom::positive_x},
                             action::Mirror{MirrorFrom::negative_x}}) {
        Play tried = play;
        tried(attempt);
        CHECK_FALSE(tidy_and_prove(tried).gate(GateKind::smooth).holds);
    }
}

TEST_CASE(
    "bleed: an unsteady hand passes, and so does painting one patch back to its own bone and mirroring") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        const Play play = played_to("bleed", "Fix", seed);
        for (Seed hand = 0; hand < 3; ++hand) {
            CHECK(Play(play).all(jittered(solution_from(play, "paint"), hand))->complete());
        }
        // The leg's patch is on the far side, so the mirror wipes it out.
        Play other = play;
        action::Stroke stroke = std::get<action::Stroke>(solution_from(play, "paint").front());
        stroke.paint = {commonest_home(play->body(), planted_bleed(play, 0).points), PaintMode::replace, 1};
        other.all({stroke, action::Mirror{seed == 0 ? MirrorFrom::positive_x : MirrorFrom::negative_x}});
        CHECK(tidy_and_prove(other)->complete());
    }
}

TEST_CASE(
    "left-behind: the patches stay put, one on the back shows in no movement, and only Fill or Add helps") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        Play play = played_to("left-behind", "Try Normalise", seed);
        const std::vector<VertexId> bare = audit_of(play).unweighted;
        std::set<VertexId> unseen(bare.begin(), bare.end());
        for (const Finding* fault : faults_to_mend(play.attempt)) {
            CHECK(travel(play, fault->points, pose_of(fault->worst)) == 0);
            std::erase_if(unseen,
                          [&](VertexId vertex) { return std::ranges::count(fault->points, vertex) > 0; });
        }
        REQUIRE_FALSE(unseen.empty());
        for (const VertexId vertex : unseen) {
            CHECK(play->body().mesh.normals[vertex].z < -0.5F);
            CHECK(says(play->body().skeleton[play->body().territory.home(vertex)].name, "spine"));
        }
        CHECK(audit_of(Play(play).all({action::Normalize{}, action::Smooth{}})).unweighted == bare);
        const Vec3 place = play->body().mesh.positions[bare.front()];
        CHECK(audit_of(Play(play).all({action::Stroke{{play.joint()}, 0.03F, {place}}})).unweighted.size() <
              bare.size());
        CHECK(audit_of(play.all({action::Fill{}})).unweighted.empty());
    }
}

TEST_CASE(
    "mushy: cleaning leaves some over the limit, a limit alone keeps crumbs, and only normalising last "
    "works") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        const Play play = played_to("mushy", "Clean", seed);
        const Audit start = audit_of(play);
        CHECK(start.max_influences == 8);
        CHECK(start.not_normalized.empty());
        const std::size_t left = audit_of(Play(play).all({action::Clean{}})).over_limit.size();
        CHECK(left > 0);
        CHECK(left < start.over_limit.size() / 2);

        const Play early = Play(play).all({action::Normalize{}, action::Clean{}, action::Limit{}});
        CHECK(audit_of(early).not_normalized.size() == start.over_limit.size());
        const Play uncleaned = Play(play).all({action::Limit{}, action::Normalize{}});
        CHECK(audit_of(uncleaned).clean());
        CHECK(says(uncleaned.gate(GateKind::tidy).detail, "crumbs"));

        Play tidy = Play(play).all({action::Clean{}, action::Limit{}, action::Normalize{}});
        CHECK(tidy->done(Step::fix));
        CHECK_FALSE(audit_of(tidy.all({action::Smooth{10, play.joint()}})).over_limit.empty());
    }
}

TEST_CASE("a fault of counting is spotted, and pictured, only in its own view") {
    Play play = played_to("mushy", "Spot");
    action::Spot spot = play.spot_of(FaultKind::too_many_influences);
    CHECK(says(play(spot).reply, "Turn to the Influences view"));
    spot.view = View::influences;
    CHECK(play(action::Spot{{0.12F, 0.3F, 0.04F}, spot.kind, spot.view}).tone == Tone::miss);
    play(action::SetPose{});
    CHECK(play(spot).tone == Tone::success);
    CHECK(play->record().misses == 1);
    const Shot& before = *play->record().before;
    CHECK(before.view == View::influences);
    CHECK_FALSE(before.pose.at_rest());
    CHECK(before.measure.faulty_vertices == audit_of(play).over_limit.size());
}

TEST_CASE("mirror: either direction leaves no asymmetry, and after the wrong one only Undo helps") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        const Play play = played_to("mirror", "Guess", seed);
        const bool left_is_bad = play->filled_in("{side}") == "left";
        const action::Mirror wrong{left_is_bad ? MirrorFrom::positive_x : MirrorFrom::negative_x};
        const action::Mirror right{left_is_bad ? MirrorFrom::negative_x : MirrorFrom::positive_x};
        const Turn other_side = play->movements().back();
        CHECK(Play(play).all({action::Sweep{other_side.joint}})->filled_in("{side}") ==
              play->filled_in("{side}"));
        CHECK(says(Play(play)(right).reply, "That was the good direction"));
        CHECK(says(Play(play)(wrong).reply, "An agent would stop here"));
        Play spoilt = Play(play).all({wrong});
        CHECK(audit_of(spoilt).clean());
        CHECK(says(spoilt.gate(GateKind::symmetric).detail, "mirror the other way"));
        CHECK(spoilt.gate(GateKind::smooth).holds);
        CHECK_FALSE(Play(spoilt).all({right})->done(Step::fix));
        CHECK(spoilt.all({action::Undo{}, right})->done(Step::fix));
        CHECK(audit_of(spoilt).clean());
    }
}

TEST_CASE("each of several movements must be covered, and a twin counts only where it is not asked for") {
    Play play = played_to("mirror", "Pose");
    const std::vector<Turn> turns = play->movements();
    play.all({action::Sweep{}, action::Screenshot{}});
    CHECK_FALSE(play->met(Criterion::posed));
    CHECK_FALSE(play(action::Sweep{joint_named(play, "neck")}).accepted());
    play(action::SetPose{pose_of(turns[1])});
    CHECK(play->movement() == turns[1]);
    CHECK(play->met(Criterion::posed));

    Play other = played_to("bleed", "Pose");
    other.all({action::SetPose{pose_of({joint_named(other, "thigh.R"), Axis::bend, 60})}, action::Sweep{}});
    CHECK(other->range_covered() == 1);
    other(action::Sweep{joint_named(other, "thigh.L")});
    CHECK(other->bench().pose().degrees(joint_named(other, "upperarm.L"), Axis::bend) == 0);
}

TEST_CASE(
    "painting: each tool ends its own step, smoothing does not narrow the knee, and locks spare the spine") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        Play play = played_to("painting", "Gradient", seed);
        CHECK(Play(play).all({action::Smooth{20, play->movements().front().joint}})->step_at_hand()->title ==
              "Gradient");
        const JointId spine = joint_named(play, "spine_01");
        const std::vector<PointId> belly = planted_bleed(play, 3).points;
        const auto spine_weight = [&](const Play& one) {
            return weight_of(one->bench().weights()[belly[belly.size() / 2]], spine);
        };
        const float at_first = spine_weight(play);
        std::vector<std::string_view> finishers;
        for (const Action& action : solution_from(play, "select")) {
            const LessonStep* step = play->step_at_hand();
            if (is_one_of<action::Stroke>(action)) {
                CHECK(spine_weight(Play(play).all({action::Lock{.on = false}, action})) < at_first / 2);
            }
            play(action);
            if (step->goal && play->step_at_hand() != step) {
                finishers.push_back(name_of(action));
                CHECK(spine_weight(play) == at_first);
            }
        }
        CHECK(finishers == std::vector<std::string_view>{"gradient", "flood", "hammer", "paint"});
    }
}

TEST_CASE("export: a short sum cracks the skin only in the game, and a tear anywhere until it is welded") {
    for (const Seed seed : both_variants) {
        CAPTURE(seed);
        Play play = played_to("export", "Normalise", seed);
        const Pose moved = pose_of(play->movements().front());
        const Pose bowed = pose_of({joint_named(play, "spine_01"), Axis::bend, 30});
        constexpr float closed = 1e-4F;
        CHECK(widest_crack(play, moved, WeightUse::normalized) < closed);
        CHECK(widest_crack(play, {}, WeightUse::raw) > 0.015F);
        const VertexId sunk = audit_of(play).not_normalized.front();
        CHECK(distance(skinned(play, {}, WeightUse::raw)[sunk], play->body().mesh.positions[sunk] * 0.98F) <
              closed);
        CHECK(play->record().before->skinning.use == WeightUse::raw);

        play(action::Normalize{});
        CHECK(widest_crack(play, moved, WeightUse::raw) < closed);
        CHECK(widest_crack(play, bowed, WeightUse::normalized) > 0.015F);
        CHECK_FALSE(play->done(Step::fix));
        play(action::WeldSeams{});
        CHECK(widest_crack(play, bowed, WeightUse::raw) < closed);
        CHECK(play->done(Step::fix));
    }
}

TEST_CASE("a selection that was left behind is named when it keeps a tidying tool from its work") {
    Play play = played_to("capstone", "Fix", 2);
    play(action::Select{.bone = joint_named(play, "upperarm.L")});
    CHECK(says(play(action::Limit{2}).reply, "Select none"));
    play(action::Select{});
    CHECK_FALSE(says(play(action::Limit{2}).reply, "Select none"));
}

TEST_CASE("capstone: each seed draws five faults of five kinds, and no two seeds the same") {
    std::set<std::vector<float>> draws;
    std::set<FaultKind> met;
    const Play fresh("capstone");
    Task task;
    for (Seed seed = 0; seed < 8; ++seed) {
        const Attempt attempt(builtin_lesson("capstone"), seed,
                              Rig{fresh->body().mesh, fresh->body().skeleton}, task);
        std::set<FaultKind> kinds;
        std::vector<float> places;
        for (const FaultRecipe& recipe : recipes_of(attempt)) {
            kinds.insert(recipe.kind);
            places.push_back(recipe.at.y);
        }
        CHECK(kinds.size() == 5);
        CHECK(places.size() == 5);
        CHECK(draws.insert(places).second);
        met.merge(kinds);
    }
    CHECK(met.size() == all_fault_kinds.size());
}

TEST_CASE(
    "capstone: all five are in the key and must be spotted, and the worst pose is logged before and after") {
    for (const Seed seed : {2U, 3U, 7U}) {
        CAPTURE(seed);
        Play play("capstone", seed);
        int spots = 0;
        for (const Action& action : play.solution()) {
            CHECK(play->done(Step::spot) == (spots == 5));
            spots += play(action).tone == Tone::success && is_one_of<action::Spot>(action) ? 1 : 0;
        }
        CHECK(spots == 5);
        REQUIRE(play->complete());
        const Shot& before = *play->record().before;
        REQUIRE(before.measure.worst);
        CHECK(before.pose == pose_of(*before.measure.worst));
        CHECK(before.measure.faulty_at_worst == before.measure.faulty_vertices);
        CHECK(play->record().after->measure.faulty_at_worst == 0);
    }
}

TEST_CASE("with several faults to spot, hints stay with the hunt, and one that is shown is not earned") {
    Play play = played_to("left-behind", "Spot");
    const std::vector<Action> spotting = solution_from(play, "spot");
    CHECK(says(play(spotting.front()).reply, "2 more to find"));
    CHECK(says(play(spotting.front()).reply, "already"));
    const Outcome hint = play(action::Hint{});
    CHECK(says(hint.reply, "“Bend knee”"));
    CHECK_FALSE(hint.sight);
    CHECK(play(action::Hint{}).sight);
    CHECK(play->with_help());
    play.all(spotting);
    CHECK(play->done(Step::spot));
    CHECK_FALSE(play->met(Criterion::spotted));
}
