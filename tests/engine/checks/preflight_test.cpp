#include "engine/checks/preflight.h"

#include <doctest/doctest.h>

#include <numeric>

#include "engine/io/model.h"
#include "engine/io/spaces.h"
#include "engine/pose.h"
#include "engine/skin/reference.h"
#include "tests/engine/corpus_rig.h"
#include "tests/engine/shapes/bound_human.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

using PreflightResults = std::vector<PreflightResult>;

PreflightResults preflight_of(const Rig& rig, const Model* model = nullptr) {
    return preflight(rig.mesh, weld(rig.mesh), rig.skeleton, model);
}

Rig rig_moved_by(const Rig& rig, const Affine& matrix) {
    return {transformed(rig.mesh, matrix), transformed(rig.skeleton, matrix)};
}

/// "holes warns, symmetry warns": all that do not pass.
std::string preflight_remarks(const PreflightResults& results) {
    std::string remarks;
    for (const PreflightResult& result : results) {
        if (result.state != CheckState::passes) {
            remarks.append(remarks.empty() ? "" : ", ")
                .append(name_of(result.check))
                .append(" ")
                .append(name_of(result.state));
        }
    }
    return remarks;
}

const PreflightResult& result_for(const PreflightResults& results, PreflightCheck check) {
    return results.at(static_cast<std::size_t>(check));
}

/// All 24 ways to lie along the axes.
std::vector<Affine> all_quarter_turns() {
    std::vector<Affine> turns;
    for (Refit refit : {Refit{}, Refit{90}, Refit{180}, Refit{270}, Refit{0, 90}, Refit{0, 270}}) {
        for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
            turns.push_back(matrix_of(refit, {}) * matrix_of({.yaw_degrees = yaw}, {}));
        }
    }
    return turns;
}

TEST_CASE("quarter turns are exact, about the middle of the footprint, and grounding lands on exactly 0") {
    const Mesh box{{{1, 2.1F, 3}, {3, 6, 9}}};
    CHECK(transform_point(matrix_of({.yaw_degrees = 90}, box), {2, 5, 7}) == Vec3{3, 5, 6});
    CHECK(transform_direction(matrix_of({.pitch_degrees = -90}, box), {0, 0, 1}) == Vec3{0, 1, 0});
    CHECK(transform_point(matrix_of({.scale = 0.0254F, .ground = true}, box), box.positions[0]).y == 0);
}

TEST_CASE("the built-in human passes pre-flight, with its seams too") {
    const Rig human = make_character(Character::human);
    const Model model = model_of(human);
    CHECK(preflight_remarks(preflight_of(human, &model)).empty());
    CHECK(preflight_remarks(preflight_of(make_character(Character::seamed))).empty());
    CHECK(preflight_remarks(preflight_of(make_character(Character::armoured))) == "symmetry warns");
}

TEST_CASE("the sparse human fails only for the edge loops at its elbows") {
    const Rig sparse = make_character(Character::sparse);
    const Surface surface = weld(sparse.mesh);
    const JointId elbow = find_joint(sparse.skeleton, "forearm.L");
    CHECK(edge_loops_at(surface, sparse.skeleton, elbow) == 1);
    for (const Skeleton& skeleton : {sparse.skeleton, Skeleton{}}) {
        const PreflightResults results = preflight_of({sparse.mesh, skeleton});
        CHECK(preflight_remarks(results) == "edge_loops fails");
        const std::vector<VertexId>& marked = result_for(results, PreflightCheck::edge_loops).vertices;
        CHECK_FALSE(marked.empty());
        CHECK(std::ranges::all_of(marked, [&](VertexId vertex) {
            const Vec3 at = sparse.mesh.positions[vertex];
            return distance({std::abs(at.x), at.y, at.z}, sparse.skeleton[elbow].head) < 0.17F;
        }));
    }
    CHECK(preflight_remarks(preflight_of({make_character(Character::human).mesh})).empty());
}

TEST_CASE("edge loops are counted as a tube of known spacing has them") {
    // The joint is on a ring, and the radius is just under 0.1.
    for (const auto& [rings, loops] : {std::pair(11, 1), std::pair(31, 3), std::pair(71, 7)}) {
        const Rig tube = make_tube(rings);
        CHECK(edge_loops_at(weld(tube.mesh), tube.skeleton, lower_left) == loops);
    }
}

TEST_CASE("the fixes stand the human up again from any quarter turn, unit and place") {
    const Rig human = make_character(Character::human);
    constexpr std::array scales{1.0F, 100.0F, 1000.0F, 1 / 0.0254F, 0.01F};
    std::size_t tried = 0;
    for (const Affine& turn : all_quarter_turns()) {
        const float scale = scales[tried++ % scales.size()];
        const Affine spoiled = compose(Vec3{3, -0.4F, 0.7F} * scale, {}, Vec3{1, 1, 1} * scale) * turn;
        const Rig rig = rig_moved_by(human, spoiled);
        const Affine all = matrix_of_fixes(preflight_of(rig), rig.mesh) * spoiled;
        CAPTURE(tried);
        CHECK(distance(all.y, {0, 1, 0}) + distance(all.z, {0, 0, 1}) < 1e-5F);
        CHECK(std::hypot(all.origin.x, all.origin.y) < 1e-5F);
    }
}

TEST_CASE("a figure that is askew and of no known unit passes after its fixes, one click at a time") {
    Rig rig = rig_moved_by(make_character(Character::human),
                           compose({0, 2, 0}, turn_about({0, 1, 0}, 150), {4, 4, 4}));
    CHECK(preflight_remarks(preflight_of(rig)) == "facing fails, scale warns, ground fails");
    for (const PreflightCheck check :
         {PreflightCheck::facing, PreflightCheck::scale, PreflightCheck::ground}) {
        rig = rig_moved_by(rig, matrix_of(result_for(preflight_of(rig), check).fix.value(), rig.mesh));
    }
    CHECK(preflight_remarks(preflight_of(rig)).empty());
}

TEST_CASE("hanging arms fail, and raised ones are a T pose") {
    const BoundCharacter& human = auto_bound_human();
    const auto arms_at = [&](float degrees) {
        Pose pose;
        for (const auto* name : {"upperarm.L", "upperarm.R"}) {
            pose.set(find_joint(human.body.skeleton, name), Axis::bend, degrees);
        }
        Rig rig{human.body.mesh, human.body.skeleton};
        rig.mesh.positions = skin_reference(rig.mesh, human.weights, skinning_matrices(rig.skeleton, pose),
                                            SkinMethod::linear, WeightUse::normalized)
                                 .positions;
        return result_for(preflight_of(rig), PreflightCheck::arms);
    };
    CHECK(arms_at(-33).state == CheckState::fails);
    CHECK_FALSE(arms_at(-33).vertices.empty());
    CHECK(arms_at(0).detail.find("an A pose") != std::string::npos);
    CHECK(arms_at(52).detail.find("a T pose") != std::string::npos);
}

TEST_CASE("a hole, a fin and a floating piece are each found and marked") {
    const Rig human = make_character(Character::human);
    const auto count = static_cast<VertexId>(human.mesh.positions.size());
    const Triangle first = human.mesh.triangles.front();
    Rig rig = human;
    PreflightCheck check = PreflightCheck::holes;
    std::vector<VertexId> marked(first.begin(), first.end());
    SUBCASE("hole") {
        rig.mesh.triangles.erase(rig.mesh.triangles.begin());
    }
    SUBCASE("fin") {
        append(rig.mesh, {{rig.mesh.positions[first[0]] + rig.mesh.normals[first[0]] * 0.01F}, {{0, 1, 0}}});
        rig.mesh.triangles.push_back({first[0], first[1], count});
        check = PreflightCheck::non_manifold;
        marked.pop_back();
    }
    SUBCASE("floating piece, and one buried in the chest") {
        for (const Vec3 place : {Vec3{0.4F, 0.5F, 0}, Vec3{0, 1.25F, 0}}) {
            append(rig.mesh, transformed(make_tube(3, 4).mesh, compose(place, {}, {0.02F, 0.1F, 0.1F})));
        }
        check = PreflightCheck::floating_parts;
        marked.resize((rig.mesh.positions.size() - count) / 2);
        std::iota(marked.begin(), marked.end(), count);
    }
    std::ranges::sort(marked);
    const PreflightResults results = preflight_of(rig);
    CHECK(result_for(results, check).state == CheckState::warns);
    CHECK(result_for(results, check).vertices == marked);
    CHECK(result_for(results, PreflightCheck::facing).state == CheckState::passes);
}

TEST_CASE("a node that is scaled more along one axis is named") {
    const Rig tube = make_character(Character::tube);
    Model model = model_of(tube);
    model.nodes[model.joint_nodes[1].node].scale = {2, 2, 2};
    CHECK(result_for(preflight_of(tube, &model), PreflightCheck::uneven_scale).state == CheckState::passes);
    model.nodes[model.joint_nodes[1].node].scale = {2, 3, 2};
    const PreflightResult result = result_for(preflight_of(tube, &model), PreflightCheck::uneven_scale);
    CHECK(result.state == CheckState::warns);
    CHECK(result.detail.find("upper is up to 1.5 times") != std::string::npos);
}

TEST_CASE("what is no humanoid is never turned, and a mesh with no surface skips every check") {
    CHECK(preflight_remarks(preflight_of(make_character(Character::creature))) ==
          "up_axis skipped, facing skipped, arms skipped, edge_loops skipped");
    for (const Character character : {Character::hand, Character::tube}) {
        CHECK_FALSE(turns_to_stand(weld(make_character(character).mesh)));
    }
    const PreflightResults none = preflight({}, {}, {}, nullptr);
    CHECK(std::ranges::count(none, CheckState::skipped, &PreflightResult::state) ==
          std::ssize(all_preflight_checks));
    const Mesh flat{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, std::vector(3, Vec3{0, 1, 0}), {{0, 2, 1}}};
    CHECK(result_for(preflight_of({flat}), PreflightCheck::holes).vertices.size() == 3);
}

TEST_CASE("real humanoids are stood up from every quarter turn, and other models are left alone" *
          doctest::skip(no_corpus())) {
    for (const std::string name : {"makehuman_body.obj", "kenney_zombie.obj", "kaykit_knight.glb",
                                   "m2m_human_female.glb", "human_male.vrm"}) {
        CAPTURE(name);
        const Mesh mesh = corpus_rig(name).mesh;
        for (const Affine& turn : all_quarter_turns()) {
            const Affine all = matrix_of(turns_to_stand(weld(transformed(mesh, turn))).value(), {}) * turn;
            CHECK(all == Affine{});
        }
    }
    for (const std::string name :
         {"Fox.glb", "m2m_spider.glb", "m2m_snake.glb", "quaternius_crab.fbx", "webxr_hand_right.glb"}) {
        CAPTURE(name);
        CHECK_FALSE(turns_to_stand(weld(corpus_rig(name).mesh)));
    }
}

} // namespace
} // namespace weightroom::test
