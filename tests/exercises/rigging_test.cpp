// The rigging Actions in the Sandbox: their JSON, undo, saving and export.

#include <doctest/doctest.h>

#include <random>

#include "assets/characters/characters.h"
#include "engine/io/obj.h"
#include "engine/io/posing.h"
#include "engine/io/rigged.h"
#include "exercises/rigging/posture.h"
#include "exercises/rigging/rig_action.h"
#include "tests/exercises/bench.h"
#include "tests/exercises/play.h"
#include "tests/exercises/session.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

/// Each changes the rig that those before it leave, from the bare mesh of the built-in human.
const std::vector<std::string> rigging_story{
    R"({"do":"refit","pitch":0,"roll":0,"yaw":0,"scale":1.25,"ground":false,"move":[0,0,0.5]})",
    R"({"do":"auto_rig","profile":"mixamo","fingers":false})",
    R"({"do":"clear_markers"})",
    R"({"do":"find_markers"})",
    R"({"do":"place_marker","marker":"left_knee","place":[0.14,0.62,0.51],"mirror":true})",
    R"({"do":"build_skeleton","profile":"weightroom","fingers":false})",
    R"({"do":"add_bone","name":"wing.L","parent":"chest","head":[0.1,1.6,0.4],"tail":[0.3,1.8,0.3],"deforms":true})",
    R"({"do":"symmetrize","from":"+x"})",
    R"({"do":"edit_bone","joint":"wing.R","roll":30,"collection":"Wings","shape":"arrow","mirror":false,"name":"fin","parent":"","deforms":false})",
    R"({"do":"subdivide","joint":"spine_01","pieces":2})",
    R"({"do":"twist_bones","joint":"hand.L","count":2})",
    R"({"do":"add_root"})",
    R"({"do":"add_ik","joint":"foot.L","chain":0,"pole":false})",
    R"({"do":"add_pole","constraint":2})",
    R"({"do":"ik_freedom","joint":"shin.L","axis":"y","locked":true,"least":-90,"most":90,"stiffness":0.5})",
    R"({"do":"add_spline_ik","joint":"chest","chain":3,"handles":3})",
    R"({"do":"remove_constraint","constraint":4})",
    R"({"do":"constrain","kind":"track_to","joint":"fin","target":"head","influence":0.5,"track":"y","up":"z","reason":"It <watches> 100%."})",
    R"({"do":"key_pose"})",
    R"({"do":"switch_ik","constraint":2,"on":false})",
    R"({"do":"add_shape","name":"Belly"})",
    R"({"do":"sculpt","shape":"Belly","mode":"inflate","radius":0.1,"strength":0.5,"dabs":[[0.08,1.35,0.62]],"pull":[0,0,0]})",
    R"({"do":"mirror_shape","shape":"Belly"})",
    R"({"do":"remove_shape","shape":"Belly"})",
    R"({"do":"retarget","from":"builtin:squat","match_rest":true,"scale_travel":true,"plant_feet":false})",
    R"({"do":"map_joint","joint":"head","to":""})",
    R"({"do":"walk","pattern":"wave","stride":0.5,"lift":0.1,"duty":0.7,"seconds":1,"plant_feet":true})",
    R"({"do":"delete_bone","joint":"neck"})",
    R"({"do":"remove_clip","clip":"Procedural walk"})",
    R"({"do":"sign_off","item":"face","yes":false,"notes":"手 \"%s\"","limits":"None."})"};

Sandbox bare_human() {
    const TempDir folder;
    write_obj(make_character(Character::human).mesh, folder / "bare.obj");
    Task task;
    return {std::make_shared<const Model>(read_any_model(folder / "bare.obj")), task};
}

/// Shapes and takes by what they hold, since reopened ones are other objects.
void check_same_rig(const Workbench& a, const Workbench& b) {
    CHECK(a.body().mesh.positions == b.body().mesh.positions);
    CHECK(a.body().skeleton.joints == b.body().skeleton.joints);
    CHECK(a.weights() == b.weights());
    Rigging first = a.rigging();
    const Rigging& second = b.rigging();
    CHECK(std::ranges::equal(first.shapes, second.shapes, [](const auto& x, const auto& y) {
        return x->name == y->name && x->vertices == y->vertices && x->offsets == y->offsets &&
               x->driver == y->driver;
    }));
    CHECK(std::ranges::equal(first.takes, second.takes, [](const auto& x, const auto& y) {
        return x->name == y->name && x->frames == y->frames && x->solved == y->solved &&
               x->footfalls.size() == y->footfalls.size();
    }));
    first.shapes = second.shapes;
    first.takes = second.takes;
    if (first.borrowing && second.borrowing) {
        CHECK(first.borrowing->source->take.frames == second.borrowing->source->take.frames);
        first.borrowing->source = second.borrowing->source;
    }
    CHECK(first == second);
}

Session human_with_leg_ik() {
    Session work(make_character(Character::human));
    for (const char* line :
         {R"({"do": "bind"})", R"({"do": "add_root"})", R"({"do": "add_ik", "joint": "foot.L"})"}) {
        REQUIRE(work.json(line).checkpoint);
    }
    return {work.sandbox, work.checkpoints};
}

} // namespace

TEST_CASE("every rigging Action reads back as written, is one exact undo step, and survives reopening") {
    REQUIRE(rigging_story.size() == blank_rig_actions().size());
    Session work(bare_human());
    std::vector<Workbench> states{work.sandbox.bench()};
    std::set<std::string_view> names;
    for (const std::string& line : rigging_story) {
        CAPTURE(line);
        const Action action = parse_action(line, work->body().mesh, work->body().skeleton);
        CHECK(action_text(action, work->body().skeleton) == line);
        names.insert(name_of(action));
        const Outcome outcome = work(action);
        REQUIRE_MESSAGE(outcome.checkpoint, outcome.reply);
        states.push_back(work.sandbox.bench());
    }
    CHECK(names.size() == rigging_story.size());
    Session reopened(work.reopened());
    for (std::size_t done = rigging_story.size(); done > 0; --done) {
        CAPTURE(done);
        check_same_rig(reopened.sandbox.bench(), states[done]);
        REQUIRE(reopened(action::Undo{.keep_pose = true}).accepted());
    }
    check_same_rig(reopened.sandbox.bench(), states.front());
    for (std::size_t step = 0; step < 12; ++step) {
        work(action::Undo{.keep_pose = true});
    }
    Session midway(work.reopened());
    midway(action::Redo{});
    check_same_rig(midway.sandbox.bench(), states[states.size() - 12]);
}

TEST_CASE("a shape can be inflated on a mesh that has no bones") {
    Session work(bare_human());
    work.json(R"({"do": "add_shape", "name": "Belly"})");
    work.json(
        R"({"do": "sculpt", "shape": "Belly", "mode": "inflate", "radius": 0.1, "strength": 1, "dabs": [[0, 1.05, 0.1]]})");
    const std::vector<Vec3>& offsets = work->rigging().shapes.back()->offsets;
    REQUIRE_FALSE(offsets.empty());
    CHECK(std::ranges::max(offsets, {}, &Vec3::z).z == doctest::Approx(0.007).epsilon(0.1).scale(0));
}

TEST_CASE("a file's weights are no longer offered once its skeleton has been replaced") {
    Session first(make_character(Character::human));
    first.json(R"({"do": "bind", "method": "envelope"})");
    Session work(Rig{first->body().mesh, first->body().skeleton, first->weights()});
    CHECK(work.sandbox.came_with_weights());
    REQUIRE(work.json(R"({"do": "auto_rig", "fingers": false})").checkpoint);
    CHECK_FALSE(work.sandbox.came_with_weights());
    work(action::Undo{});
    CHECK(work.sandbox.came_with_weights());
}

TEST_CASE("a handle's pose is kept, is written in an Action, and is lost only with its joint") {
    Session work = human_with_leg_ik();
    const Vec3 rest = posed_head(work.sandbox.bench(), "foot.L");
    const std::string line =
        R"({"do":"pose","pose":{"foot_ik.L":{"move":[0,0.2,0.1]}},"sliders":{"Smile":0.5}})";
    work.json(line);
    CHECK(action_text(action::SetPose{work->pose()}, work->body().skeleton) == line);
    CHECK(distance(posed_head(work.sandbox.bench(), "foot.L"), rest + Vec3{0, 0.2F, 0.1F}) < 1e-4F);
    CHECK(work.reopened().bench().pose() == work->pose());
    CHECK(posture_of(work.reopened().bench(), work->pose()).amounts == std::vector{0.0F, 0.0F, 0.5F});

    work.json(R"({"do": "delete_bone", "joint": "neck"})");
    CHECK(distance(posed_head(work.sandbox.bench(), "foot.L"), rest + Vec3{0, 0.2F, 0.1F}) < 1e-4F);
    work.json(R"({"do": "delete_bone", "joint": "foot_ik.L"})");
    CHECK(work->pose().shifts.empty());
}

TEST_CASE("neither a new handle nor a switch moves a limb that is posed") {
    Session work(make_character(Character::human));
    work.json(R"({"do": "pose", "pose": {"thigh.L": {"bend": 50, "swing": 20}, "shin.L": {"bend": 70}}})");
    const auto limb = [&] {
        return std::array{posed_head(work.sandbox.bench(), "shin.L"),
                          posed_head(work.sandbox.bench(), "toe.L")};
    };
    const auto check_still = [&](const char* line) {
        const std::array before = limb();
        REQUIRE(work.json(line).checkpoint);
        CHECK(distance(limb()[0], before[0]) < 1e-3F);
        CHECK(distance(limb()[1], before[1]) < 1e-3F);
    };
    check_still(R"({"do": "add_ik", "joint": "foot.L"})");
    // Behind the body, and so beyond the range of the thigh's slider.
    work.json(R"({"do": "pose", "pose": {"foot_ik.L": {"move": [-0.3, 0.25, -0.6]}}})");
    check_still(R"({"do": "switch_ik", "constraint": 0, "on": false})");
    check_still(R"({"do": "switch_ik", "constraint": 0, "on": true})");
}

TEST_CASE("a pole that the limb has lost is taken up again, and IK is removed with the turn of its foot") {
    Session work = human_with_leg_ik();
    const JointId joints = work->body().skeleton.size();
    work.json(
        R"({"do": "constrain", "constraint": 0, "kind": "ik", "joint": "shin.L", "target": "foot_ik.L"})");
    work.json(R"({"do": "add_pole", "constraint": 0})");
    CHECK(work->body().skeleton.size() == joints);
    CHECK(work->rigging().constraints.front().pole == find_joint(work->body().skeleton, "shin_pole.L"));
    work.json(R"({"do": "remove_constraint", "constraint": 0})");
    CHECK(work->rigging().constraints.empty());
}

TEST_CASE("a refused rigging Action says why, and changes nothing") {
    Session work = human_with_leg_ik();
    const Workbench before = work.sandbox.bench();
    const std::map<std::string, std::string> cases{
        {R"({"do": "edit_bone", "joint": "foot_ik.L", "name": "x", "parent": "toe.L"})", "is a child of"},
        {R"({"do": "constrain", "kind": "child_of", "joint": "pelvis", "target": "hand.L"})",
         "dependency cycle"},
        {R"({"do": "add_ik", "joint": "foot_ik.L"})", "is a control"},
        {R"({"do": "add_pole", "constraint": 9})", "The rig has 2"},
        {R"({"do": "switch_ik", "constraint": 1})", "not an IK constraint"},
        {R"({"do": "add_shape", "joint": "forearm.L"})", "Turn forearm.L"},
        {R"({"do": "sculpt", "shape": "Smiel", "radius": 0.1, "dabs": [0]})", "Did you mean \"Smile\""},
        {R"({"do": "sculpt", "shape": "Smile", "radius": 0.1, "dabs": [0]})", "Raise its slider"},
        {R"({"do": "retarget", "from": "/etc/walk.bvh"})", "No Action may open a file"},
        {R"({"do": "map_joint", "joint": "head", "to": "Head"})", "No motion has been retargeted"},
        {R"({"do": "build_skeleton"})", "elvis"},
        {R"({"do": "refit", "scale": 1e-6})", "too small"},
        {R"({"do": "sign_off", "item": "weights"})", "is measured"},
        {R"({"do": "play", "clip": "Dance"})", "no clip"}};
    for (const auto& entry : cases) {
        const Outcome outcome = work.json(entry.first);
        INFO(entry.first, outcome.reply);
        CHECK_FALSE(outcome.accepted());
        CHECK(says(outcome.reply, entry.second));
    }
    CHECK(says(work(action::Smooth{1, work->body().skeleton.size()}).reply, "no longer there"));
    CHECK(work->shared_weights() == before.shared_weights());
    CHECK(work->shared_rigging() == before.shared_rigging());
}

TEST_CASE("an export keeps the controls and the corrective, and bakes both into a keyed clip") {
    Session work = human_with_leg_ik();
    const std::string crouch = R"({"do": "pose", "pose": {"foot_ik.L": {"move": [0, 0.45, 0]}}})";
    for (
        const std::string& line : std::vector<std::string>{
            R"({"do": "key_pose"})", crouch, R"({"do": "add_shape", "joint": "shin.L", "name": "Knee"})",
            R"({"do": "sculpt", "shape": "Knee", "radius": 0.08, "dabs": [[0.112, 0.495, 0.06]]})",
            R"({"do": "constrain", "kind": "copy_rotation", "joint": "head", "target": "thigh.L", "influence": 0.5})",
            R"({"do": "key_pose"})"}) {
        REQUIRE_MESSAGE(work.json(line).accepted(), line);
    }
    const TempDir folder;
    work.sandbox.export_to(folder / "rig.glb");
    const Model model = read_model(folder / "rig.glb");
    const Posture posture = posture_of(work.sandbox.bench(), work->pose());
    CHECK(posture.amounts.back() == doctest::Approx(1));
    PosedMesh wanted;
    cpu_backend()
        .prepare(shaped_mesh(work.sandbox.bench(), posture), work->weights(), WeightUse::normalized)
        ->skin(posture.matrices, SkinMethod::linear, wanted);
    const PosedMesh played = pose_model(model, {.clip = 0, .seconds = 1}, cpu_backend(), SkinMethod::linear,
                                        WeightUse::normalized);
    float worst = 0;
    for (VertexId vertex = 0; vertex < wanted.positions.size(); ++vertex) {
        worst = worse_of(worst, distance(wanted.positions[vertex], played.positions[vertex]));
    }
    CHECK(worst < 2e-4F);

    const std::shared_ptr<const Rigging> kept = rigging_of(model);
    CHECK(kept->constraints == work->rigging().constraints);
    CHECK(kept->shapes.size() == 4);
    CHECK(kept->shapes.back()->driver == work->rigging().shapes.back()->driver);
}

TEST_CASE("the file's weights come back on the right joints after some are deleted") {
    Rig tube = make_tube();
    tube.weights = tube_weights(tube);
    Session work(tube);
    work.json(R"({"do": "delete_bone", "joint": "upper.L"})");
    work.json(R"({"do": "bind", "method": "envelope"})");
    work.json(R"({"do": "bind"})");
    for (VertexId vertex = 0; vertex < tube.weights.size(); ++vertex) {
        REQUIRE(weight_of(work->weights()[vertex], find_joint(work->body().skeleton, "lower.R")) ==
                weight_of(tube.weights[vertex], find_joint(tube.skeleton, "lower.R")));
    }
}

TEST_CASE("a random walk of rigging Actions keeps the rig whole, and reopens as it was") {
    Rig tube = make_tube(21, 6);
    tube.weights = tube_weights(tube);
    for (const unsigned seed : {1U, 2U, 3U}) {
        Session work(tube);
        std::mt19937 dice(seed);
        // One too many, so that some Actions name a joint that is not there.
        const auto joint = [&] { return static_cast<JointId>(dice() % (work->body().skeleton.size() + 1U)); };
        const auto few = [&](unsigned count) { return static_cast<int>(dice() % count); };
        const auto place = [&] {
            return Vec3{static_cast<float>(few(200)) / 100 - 1, static_cast<float>(few(20)) / 100, 0};
        };
        for (int step = 0; step < 200; ++step) {
            const auto kind = all_constraint_kinds[dice() % all_constraint_kinds.size()];
            Pose pose = pose_of({joint(), Axis::bend, 60});
            pose.shifts[joint()] = {place()};
            const std::vector<Action> actions{
                action_of({rigging::AddBone{.parent = joint()}}),
                action_of({rigging::DeleteBone{joint()}}),
                action_of({rigging::Subdivide{joint()}}),
                action_of({rigging::TwistBones{joint()}}),
                action_of({rigging::Symmetrize{}}),
                action_of({rigging::EditBone{.joint = joint(), .parent = {{joint()}}}}),
                action_of({rigging::EditBone{.joint = joint(), .head = place(), .mirror = true}}),
                action_of({rigging::AddIk{joint()}}),
                action_of({rigging::AddSplineIk{joint(), 2}}),
                action_of({rigging::AddRoot{}}),
                action_of({rigging::SwitchIk{few(4), few(2) == 0}}),
                action_of({rigging::Constrain{.constraint = {kind, joint(), joint()}}}),
                action_of({rigging::RemoveConstraint{few(4)}}),
                action_of({rigging::AddShape{.joint = joint()}}),
                action_of({rigging::KeyPose{}}),
                action_of({rigging::RefitAll{{.yaw_degrees = 180}}}),
                action::SetDeforms{joint(), few(2) == 0},
                action::MoveJoint{joint(), place(), false, {BindMethod::envelope}},
                action::Lock{joint(), few(2) == 0},
                action::SetPose{pose},
                action::Smooth{2, joint()},
                action::Undo{},
                action::Undo{.keep_pose = true},
                action::Redo{}};
            const Action& action = actions[dice() % actions.size()];
            INFO(seed, ", step ", step, ": ", action_text(action, work->body().skeleton));
            work(action);
            const JointId joints = work->body().skeleton.size();
            REQUIRE(work->rigging().bones.size() == joints);
            REQUIRE(posture_of(work.sandbox.bench(), work->pose()).matrices.size() == joints);
            REQUIRE(std::ranges::all_of(work->weights(), [&](const Influences& row) {
                return std::ranges::all_of(row, [&](const Influence& one) { return one.joint < joints; });
            }));
        }
        check_same_rig(work.reopened().bench(), work.sandbox.bench());
        const TempDir folder;
        work.sandbox.export_to(folder / "walked.glb");
        CHECK(rigging_of(read_any_model(folder / "walked.glb"))->constraints.size() ==
              work->rigging().constraints.size());
    }
}

TEST_CASE("a rigging checkpoint that is cut short, or does not fit, is refused in words") {
    Session work = human_with_leg_ik();
    const auto whole = work.checkpoints;
    const CheckpointId last = whole.rbegin()->first;
    work.checkpoints[last].resize(whole.at(last).size() / 2);
    CHECK_THROWS_AS(work.reopened(), InputError);
    work.checkpoints = whole;
    work.json(R"({"do": "key_pose"})");
    work.checkpoints[last] = whole.at(last - 1); // So the next has constraints on joints that are not there.
    CHECK_THROWS_AS(work.reopened(), InputError);
}

} // namespace weightroom::test
