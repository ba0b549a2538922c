#include <doctest/doctest.h>

#include "engine/controls/solve.h"
#include "tests/engine/armature/arm.h"
#include "tests/support/complaint.h"

namespace weightroom::test::reshaping {
namespace {

using doctest::Approx;

/// Vertices along the forearm, at these shares of its length.
Mesh along_forearm(std::initializer_list<float> shares) {
    Mesh mesh;
    for (const float share : shares) {
        mesh.positions.push_back({0.5F + 0.3F * share, 1.55F, 0});
    }
    return mesh;
}

TEST_CASE("a new joint moves as its name says, and a taken name is numbered before its side") {
    Armature arm = one_arm();
    const Affine bent = skinning_matrices(arm.skeleton, pose_of({lower, Axis::bend, 90}))[lower];
    CHECK(close(transform_point(bent, {0.8F, 1.5F, 0}), {0.5F, 1.5F, 0.3F}));
    CHECK(arm.skeleton[lower].motion(Axis::bend).max_degrees == 130);
    CHECK(arm.skeleton[add_joint(arm, {"hand.L", lower, {}, {0, 1, 0}})].name == "hand_02.L");
    CHECK_THROWS_AS(add_joint(arm, {"point", lower, {1, 1, 1}, {1, 1, 1}}), InputError);
    CHECK_THROWS_AS(add_joint(arm, {"orphan", 9, {}, {0, 1, 0}}), InputError);
    CHECK(arm.bones.size() == 5);
}

TEST_CASE("deleting a joint passes on its children, its weight and its bone, and mends the constraints") {
    Armature arm = one_arm();
    const JointId handle = add_joint(arm, {"handle", std::nullopt, {1, 1, 0}, {1, 2, 0}, false});
    arm.constraints = {{.kind = ConstraintKind::ik, .owner = hand, .target = handle, .chain = 3},
                       {.kind = ConstraintKind::limit_rotation, .owner = lower},
                       {.kind = ConstraintKind::damped_track, .owner = handle, .target = lower}};
    Weights weights{{{upper, 0.25F}, {lower, 0.5F}, {hand, 0.25F}}};
    CHECK(delete_joint(arm, weights, lower) == Renumbering{0, 1, std::nullopt, 2, 3});
    CHECK(weights[0] == Influences{{1, 0.75F}, {2, 0.25F}});
    CHECK(arm.skeleton[2].parent == upper);
    CHECK(close(mean_tip(arm.skeleton[upper]), {0.8F, 1.5F, 0}));
    CHECK(arm.constraints ==
          std::vector<Constraint>{{.kind = ConstraintKind::ik, .owner = 2, .target = 3, .chain = 2},
                                  {.kind = ConstraintKind::damped_track, .owner = 3}});

    weights = {{{chest, 1}}};
    delete_joint(arm, weights, chest);
    CHECK(arm.skeleton[weights[0].front().joint].name == "upperarm.L");
}

TEST_CASE("subdividing shares the weight along the pieces, and an IK chain still spans the same limb") {
    Armature arm = one_arm();
    arm.constraints = {{.kind = ConstraintKind::ik, .owner = lower, .chain = 2}};
    Weights weights(3, {{upper, 0.2F}, {lower, 0.8F}});
    CHECK(subdivide_joint(arm, weights, along_forearm({0.1F, 0.5F, 2.0F / 3}), lower, 3) ==
          std::vector<JointId>{4, 5});
    CHECK(close(arm.skeleton[5].head, {0.7F, 1.5F, 0}));
    CHECK(arm.skeleton[5].name == "forearm_03.L");
    CHECK(arm.skeleton[hand].parent == 5);
    CHECK(weight_of(weights[0], lower) == Approx(0.8));
    CHECK(weight_of(weights[1], 4) == Approx(0.8));
    CHECK(weight_of(weights[2], 5) == Approx(0.4));
    CHECK(weight_sum(weights[2]) == Approx(1));
    CHECK(arm.constraints[0].owner == 5);
    CHECK(arm.constraints[0].chain == 4);
    CHECK_THROWS_AS(subdivide_joint(arm, weights, along_forearm({0, 0, 0}), lower, 1), InputError);
}

TEST_CASE("a loop of parents or of constraints is refused by name, and changes nothing") {
    Armature arm = one_arm();
    const std::string loop = complaint([&] { reparent_joint(arm, upper, hand); });
    CHECK(loop.find(R"("upperarm.L" under "hand.L" under "forearm.L" under "upperarm.L")") !=
          std::string::npos);
    const JointId handle = add_joint(arm, {"handle", std::nullopt, {1, 1, 0}, {1, 2, 0}, false});
    arm.constraints = {{.kind = ConstraintKind::copy_rotation, .owner = lower, .target = handle}};
    CHECK(complaint([&] { reparent_joint(arm, handle, hand); }).find("handle") != std::string::npos);
    CHECK(arm.skeleton[upper].parent == chest);
    CHECK_FALSE(arm.skeleton[handle].parent);
    reparent_joint(arm, hand, chest);
    CHECK(arm.skeleton[hand].parent == chest);
    CHECK(close(mean_tip(arm.skeleton[lower]), {0.8F, 1.5F, 0}));
}

TEST_CASE("a name that is empty or taken is refused, and one that says what a joint is gives it that range") {
    Armature arm = one_arm({"upperarm.L", "bone", "hand.L"});
    CHECK_THROWS_AS(rename_joint(arm, lower, " "), InputError);
    CHECK_THROWS_AS(rename_joint(arm, lower, "chest"), InputError);
    CHECK(arm.skeleton[lower].motion(Axis::bend).max_degrees == 45);
    rename_joint(arm, lower, "elbow.L");
    CHECK(arm.skeleton[lower].motion(Axis::bend).max_degrees == 130);
}

TEST_CASE("placing a bone takes the joined ends, the axes and the twist bones with it") {
    Armature arm = one_arm();
    Weights weights(1);
    const JointId twist = add_twist_bones(arm, weights, along_forearm({0}), hand, 1).front();
    place_bone(arm, lower, {0.4F, 1.5F, 0}, {0.4F, 1.1F, 0});
    CHECK(close(mean_tip(arm.skeleton[upper]), {0.4F, 1.5F, 0}));
    CHECK(close(arm.skeleton[hand].head, {0.4F, 1.1F, 0}));
    CHECK(close(mean_tip(arm.skeleton[hand]), {0.9F, 1.5F, 0}));
    CHECK(close(arm.skeleton[twist].head, {0.4F, 1.3F, 0}));
    CHECK(close(arm.skeleton[lower].motion(Axis::twist).axis, {0, -1, 0}));
    CHECK_THROWS_AS(place_bone(arm, lower, {0.3F, 1.5F, 0}, {0.9F, 1.5F, 0}), InputError);
    CHECK(close(mean_tip(arm.skeleton[upper]), {0.4F, 1.5F, 0}));
}

TEST_CASE("twist bones each take their share of the wrist's twist, and of the forearm's weight") {
    Armature arm = one_arm();
    Weights weights(2, {{lower, 1}});
    const std::vector<JointId> added = add_twist_bones(arm, weights, along_forearm({0.25F, 0.625F}), hand, 3);
    REQUIRE(added.size() == 3);
    CHECK(arm.skeleton[added[0]].name == "forearm_twist_1.L");
    CHECK(weight_of(weights[0], added[0]) == Approx(1));
    CHECK(weight_of(weights[1], added[2]) == Approx(0.5));
    const auto matrices =
        constrained_matrices(arm, skinning_matrices(arm.skeleton, pose_of({hand, Axis::twist, 120})));
    for (std::size_t at = 0; at < added.size(); ++at) {
        const float radians = to_radians(30) * static_cast<float>(at + 1);
        CHECK(close(matrices[added[at]].y, {0, std::cos(radians), std::sin(radians)}));
    }
    CHECK_THROWS_AS(add_twist_bones(arm, weights, along_forearm({0, 0}), hand, 1), InputError);
    CHECK_THROWS_AS(add_twist_bones(arm, weights, along_forearm({0, 0}), chest, 1), InputError);
}

TEST_CASE("a turned, moved and scaled armature poses as it did, limits and all") {
    Armature arm = one_arm();
    arm.bones[lower].roll_degrees = 25;
    arm.constraints = {{.kind = ConstraintKind::limit_rotation,
                        .owner = lower,
                        .space = ConstraintSpace::local,
                        .least = {-10, -20, -30},
                        .most = {10, 20, 30}},
                       {.kind = ConstraintKind::limit_location,
                        .owner = hand,
                        .axes = {true, false, false},
                        .most = {0.6F, 0, 0}}};
    const Affine refit = compose({1, 2, 3}, turn_about({0, 1, 0}, 90), {2, 2, 2});
    const Armature moved = transformed(arm, refit);
    const Pose pose = pose_of({lower, Axis::bend, 80});
    const Vec3 nail{0.9F, 1.52F, 0.01F};
    const Affine before = constrained_matrices(arm, skinning_matrices(arm.skeleton, pose))[hand];
    const Affine after = constrained_matrices(moved, skinning_matrices(moved.skeleton, pose))[hand];
    CHECK(transform_point(before, arm.skeleton[hand].head).x == Approx(0.6));
    CHECK(close(transform_point(after * refit, nail), transform_point(refit * before, nail)));
}

} // namespace
} // namespace weightroom::test::reshaping
