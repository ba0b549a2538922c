#include "exercises/sandbox.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "engine/error.h"
#include "exercises/saved.h"
#include "exercises/vertex_runs.h"
#include "tests/exercises/play.h"
#include "tests/exercises/session.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

constexpr int rings = 41;
constexpr int sides = 8;

Rig weighted_tube() {
    return make_weighted_tube(rings, sides);
}

template <typename Test>
std::vector<VertexId> vertices_where(const Mesh& mesh, Test test) {
    std::vector<VertexId> found;
    for (VertexId vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (test(mesh.positions[vertex])) {
            found.push_back(vertex);
        }
    }
    return found;
}

/// Each changes the lopsided tube of `spoilt_tube` at both ends.
std::vector<Action> every_edit() {
    return {action::Bind{BindMethod::heat},
            action::Smooth{20},
            action::Stroke{{0, PaintMode::add, 0.5F}, 3, {{0, tube_radius, 0}}},
            action::Flood{{0, PaintMode::replace, 0.3F}},
            action::Flood{{0, PaintMode::smooth, 1}},
            action::Mirror{MirrorFrom::negative_x},
            action::Limit{1},
            action::Normalize{},
            action::Fill{}};
}

/// Blends that differ from side to side, sums of 0.9, and a bare vertex in every ring.
Rig spoilt_tube() {
    Rig tube = weighted_tube();
    const Weights narrow = tube_weights(tube, 0.15F);
    for (VertexId vertex = 0; vertex < tube.weights.size(); ++vertex) {
        const Influences row = tube.mesh.positions[vertex].x < 0 ? narrow[vertex] : tube.weights[vertex];
        tube.weights[vertex].clear();
        add_scaled(tube.weights[vertex], row, vertex % sides == 0 ? 0 : 0.9F);
    }
    return tube;
}

} // namespace

TEST_CASE(
    "a bind in the Sandbox is one undo step, and a bind with no method goes back to the file's weights") {
    Session work(weighted_tube());
    const Weights file = work->weights();
    REQUIRE(work.json(R"({"do": "bind", "method": "heat", "limit": 2})").checkpoint);
    const Weights bound = work->weights();
    CHECK(bound != file);
    CHECK(std::ranges::max(bound, {}, &Influences::size).size() == 2);
    work(action::Undo{});
    CHECK(work->weights() == file);
    work(action::Redo{});
    CHECK(work->weights() == bound);
    work(action::Bind{});
    CHECK(work->weights() == file);
    CHECK(work->edits_done() == 2);
}

TEST_CASE("a bind that is cancelled or fails leaves the Sandbox as it was") {
    Session work(weighted_tube());
    const std::string before = save_state(work.sandbox);
    CHECK_THROWS_WITH(work.json(R"({"do": "bind", "method": "external", "solver": "mine"})"), "no mine");
    work.task.cancel();
    CHECK_THROWS_AS(work(action::Bind{BindMethod::heat}), Cancelled);
    CHECK(save_state(work.sandbox) == before);
    CHECK_THROWS_WITH(work.json(R"({"do": "bind", "method": "external", "command": ["rm"]})"),
                      doctest::Contains("no field \"command\""));
}

TEST_CASE("every edit keeps to the selection") {
    for (const Action& edit : every_edit()) {
        CAPTURE(name_of(edit));
        Session work(spoilt_tube());
        const Mesh& mesh = work->body().mesh;
        const Weights before = work->weights();
        work(action::Select{.vertices = vertices_where(mesh, [](Vec3 p) { return p.x > 0.42F; })});
        REQUIRE(work(edit).checkpoint);
        const bool mirrors = std::holds_alternative<action::Mirror>(edit);
        const auto outside =
            vertices_where(mesh, [&](Vec3 p) { return (mirrors ? std::abs(p.x) : p.x) <= 0.42F; });
        REQUIRE_FALSE(outside.empty());
        CHECK(std::ranges::all_of(outside, [&](VertexId v) { return work->weights()[v] == before[v]; }));
    }
}

TEST_CASE("no edit moves the weights of a locked joint, and painting one is refused") {
    for (const Action& edit : every_edit()) {
        CAPTURE(name_of(edit));
        Session work(spoilt_tube());
        const Weights before = work->weights();
        work(action::Lock{lower_left});
        REQUIRE(work(edit).checkpoint);
        CHECK(std::ranges::equal(before, work->weights(), [](const Influences& a, const Influences& b) {
            return weight_of(a, lower_left) == weight_of(b, lower_left);
        }));
    }
    Session work(weighted_tube());
    work(action::Lock{});
    CHECK(work->locks().size() == 5);
    CHECK(says(work(action::Flood{{upper_left}}).reply, "upper.L is locked"));
    work(action::Lock{.on = false});
    CHECK(work(action::Flood{{upper_left}}).checkpoint);
}

TEST_CASE("a selection is made by vertex, part and bone, added to and taken from") {
    Rig two = weighted_tube();
    const auto count = static_cast<VertexId>(two.mesh.positions.size());
    Mesh above = two.mesh;
    for (Vec3& position : above.positions) {
        position.y += 1;
    }
    append(two.mesh, above);
    two.weights.resize(two.mesh.positions.size());
    Session work(two);

    work.json(R"({"do": "select", "vertices": "3-5, 9"})");
    work.json(R"({"do": "select", "vertices": [6, 20], "mode": "add"})");
    work.json(R"({"do": "select", "vertices": 4, "mode": "subtract"})");
    CHECK(runs_text(work->selected()) == "3,5-6,9,20");
    work(action::Select{.parts = {{count + 7}}});
    std::vector<VertexId> second(count);
    std::iota(second.begin(), second.end(), count);
    CHECK(work->selected() == second);
    // The blend around the joint at x = 0.6 starts 0.15 before it, and rings are 0.05 apart.
    work(action::Select{.bone = lower_left});
    std::vector<VertexId> clear_of_edge = work->selected();
    std::erase_if(clear_of_edge,
                  [&](VertexId v) { return std::abs(two.mesh.positions[v].x - 0.45F) < 0.01F; });
    CHECK(clear_of_edge == vertices_where(two.mesh, [](Vec3 p) { return p.x > 0.47F && p.y < 0.5F; }));
    work.json(R"({"do": "select"})");
    CHECK(work->selected().empty());

    for (const char* bad : {R"("5-3")", R"("1-")", R"("a")", R"("1,,2")", "99999", "-1", "[[1]]"}) {
        CAPTURE(bad);
        CHECK_THROWS_WITH(work.json(std::string(R"({"do": "select", "vertices": )") + bad + "}"),
                          doctest::Contains("in runs"));
    }
}

TEST_CASE("selecting one copy of a point on a seam selects them all") {
    Session work(as_soup(weighted_tube()));
    const Mesh& mesh = work->body().mesh;
    work(action::Select{.vertices = {{100}}});
    CHECK(work->selected().size() > 1);
    CHECK(work->selected() == vertices_where(mesh, [&](Vec3 p) { return p == mesh.positions[100]; }));
}

TEST_CASE("a helper gets no weight from the next bind, though another joint has its name") {
    Rig tube = weighted_tube();
    tube.skeleton.joints[4].name = tube.skeleton[lower_left].name;
    Session work(tube);
    const Action helper = action::SetDeforms{4, false};
    work.json(action_text(helper, tube.skeleton));
    work(action::Bind{BindMethod::heat});
    const auto pulls = [&](JointId joint) {
        return std::ranges::any_of(work->weights(),
                                   [&](const Influences& row) { return weight_of(row, joint) > 0; });
    };
    CHECK_FALSE(pulls(4));
    CHECK(pulls(lower_left));
    for (const JointId joint : {0, 1, 2}) {
        CHECK(work(action::SetDeforms{joint, false}).accepted());
    }
    CHECK(says(work(action::SetDeforms{3, false}).reply, "At least one joint"));
}

TEST_CASE("a model with no skeleton opens, and says why it cannot be bound") {
    Session work({make_tube(rings, sides).mesh, {}, Weights(rings * sides + 2)});
    for (const Action& action : every_edit()) {
        CHECK(says(work(action).reply, "no skeleton"));
    }
    CHECK(says(Session(weighted_tube())(action::Hint{}).reply, "lesson"));
}

TEST_CASE("a saved sandbox reopens with its history, pose, selection, locks and helpers") {
    Session work(spoilt_tube());
    for (const Action& action :
         std::vector<Action>{action::SetDeforms{4, false}, action::Bind{BindMethod::envelope},
                             action::Lock{upper_left}, action::Select{.bone = lower_left}, action::Smooth{},
                             action::Flood{{0, PaintMode::replace, 0.3F}}, action::Undo{},
                             action::SetPose{pose_of({upper_left, Axis::bend, 20})}}) {
        REQUIRE(work(action).accepted());
    }
    Session again(work.reopened());
    CHECK(again->pose() == pose_of({upper_left, Axis::bend, 20}));
    CHECK(again->selected() == work->selected());
    CHECK(again->locks() == JointLocks{upper_left});
    CHECK_FALSE(again->body().skeleton[4].deforms);
    for (const Action& action :
         std::vector<Action>{action::Redo{}, action::Undo{}, action::Undo{}, action::Undo{}}) {
        work(action);
        again(action);
        CHECK(again->weights() == work->weights());
    }
    CHECK(again->weights() == spoilt_tube().weights);
    CHECK(again(action::Fill{}).checkpoint == 4);
}

TEST_CASE("a helper that was chosen outside the history is kept, however far back undo goes") {
    Session work(spoilt_tube());
    work(action::Fill{});
    std::string state = save_state(work.sandbox);
    const std::string none = R"("overridden":[])";
    state.replace(state.find(none), none.size(), R"("overridden":[4])");
    Session older(reopen_sandbox(
                      save_model(work.sandbox.model()), state,
                      [&](CheckpointId id) { return work.checkpoints.at(id); }, work.task),
                  work.checkpoints);
    older(action::SetDeforms{3, false});
    Session again(older.reopened());
    again(action::Undo{});
    again(action::Undo{});
    CHECK(again->weights() == spoilt_tube().weights);
    CHECK(again->body().skeleton[3].deforms);
    CHECK_FALSE(again->body().skeleton[4].deforms);
}

TEST_CASE("an export has the present weights, and is the same in any pose") {
    const TempDir dir;
    Session work(weighted_tube());
    work(action::Flood{{upper_left, PaintMode::replace, 1}});
    work.sandbox.export_to(dir / "rest.glb");
    work(action::SetPose{pose_of({upper_left, Axis::bend, 30})});
    REQUIRE_FALSE(work->pose().at_rest());
    work.sandbox.export_to(dir / "posed.glb");
    CHECK(read_text(dir / "posed.glb") == read_text(dir / "rest.glb"));
    CHECK(read_model(dir / "posed.glb").rig.weights == Weights(rings * sides + 2, {{upper_left, 1}}));
}

TEST_CASE("a lesson runs no external solver, and takes none of the Sandbox's settings") {
    Play play(make_tube(rings, sides));
    CHECK_FALSE(play(action::Bind{BindMethod::external}).accepted());
    CHECK_FALSE(play(action::Bind{.method = BindMethod::heat, .limit = 1}).accepted());
    REQUIRE(play(action::Bind{BindMethod::heat}).accepted());
    CHECK_FALSE(play(action::SetDeforms{upper_left, false}).accepted());
}

TEST_CASE("an attempt that was saved before there were selections and locks goes on with fresh checkpoints") {
    Play play(make_tube(rings, sides));
    std::map<CheckpointId, Bytes> checkpoints;
    for (const Action& action : std::vector<Action>{action::Bind{BindMethod::heat}, action::Limit{1}}) {
        const CheckpointId id = play(action).checkpoint.value();
        checkpoints[id] = save_checkpoint(play->bench(), id);
    }
    std::string state = save_state(play.attempt);
    for (const std::string newer : {R"("locks":[],)", R"("next_checkpoint":2,)", R"(,"selected":"")"}) {
        state.erase(state.find(newer), newer.size());
    }
    state.insert(state.find(R"("planted")"), R"("next_checkpoint":7,)");
    Task task;
    play.attempt = reopen_attempt(
        builtin_lesson("own-model"), 0, save_character(play.attempt), state,
        [&](CheckpointId id) { return checkpoints.at(id); }, task);
    CHECK(play(action::Normalize{}).checkpoint == 7);
}

TEST_CASE("a planted fault is one undo step, follows its seed, and moves no lock") {
    const char* plant = R"({"do": "plant", "kind": "unweighted", "strength": "strong", "seed": 3})";
    Session session(weighted_tube());
    const Weights sound = session->weights();
    REQUIRE(session.json(plant).checkpoint);
    const Weights planted = session->weights();
    CHECK(std::ranges::any_of(planted, &Influences::empty));
    session(action::Undo{});
    CHECK(session->weights() == sound);
    session.json(plant);
    CHECK(session->weights() == planted);
    session(action::Undo{});
    session(action::Lock{});
    CHECK_FALSE(session.json(plant).accepted());
    CHECK(session->weights() == sound);
    CHECK_FALSE(Session(make_tube(rings, sides)).json(plant).accepted());
}

} // namespace weightroom::test
