#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/armature/side_names.h"
#include "engine/controls/solve.h"
#include "tests/engine/armature/arm.h"

namespace weightroom::test::reshaping {
namespace {

TEST_CASE("a name's side is found and swapped in each scheme, and nowhere else") {
    CHECK(other_side_name("DEF-upper_arm.L.001") == "DEF-upper_arm.R.001");
    CHECK(other_side_name("ball_r") == "ball_l");
    CHECK(other_side_name("mixamorig:LeftHandRing1") == "mixamorig:RightHandRing1");
    CHECK(other_side_name("lShldrBend") == "rShldrBend");
    CHECK(other_side_name("RIGHT_HIP") == "LEFT_HIP");
    CHECK(other_side_name("L:bright_Ring") == "L:bright_Ring");
}

TEST_CASE("a joint with no side gets one in the skeleton's own scheme") {
    const auto hands = [](const std::string& first, const std::string& second) {
        Armature arm = one_arm({first, second, "hand"});
        CHECK(symmetrize_armature(arm, 0, true) >= 4);
        return arm.skeleton[hand].name + " " + arm.skeleton.joints.back().name;
    };
    CHECK(hands("arm", "forearm") == "hand.L hand.R");
    CHECK(hands("upperarm_l", "lowerarm_l") == "hand_l hand_r");
    CHECK(hands("LeftArm", "LeftForeArm") == "LeftHand RightHand");
    CHECK(hands("L_Shoulder", "L_Elbow") == "L_hand R_hand");
}

TEST_CASE("a symmetrised arm takes the mirror image of the other's pose, under its constraints") {
    Armature arm = one_arm();
    place_bone(arm, lower, {0.5F, 1.45F, -0.05F}, {0.8F, 1.5F, 0});
    arm.bones[lower].roll_degrees = 35;
    arm.bones[upper].ik[2] = {false, -10, 40};
    const JointId handle = add_joint(arm, {"handle.L", chest, {0.6F, 1.3F, 0.2F}, {0.7F, 1.3F, 0.2F}, false});
    const JointId pole = add_joint(arm, {"pole.L", chest, {0.5F, 1.4F, -0.5F}, {0.5F, 1.5F, -0.5F}, false});
    arm.constraints = {
        {.kind = ConstraintKind::ik, .owner = lower, .target = handle, .pole = pole, .pole_degrees = 20},
        {.kind = ConstraintKind::damped_track,
         .owner = hand,
         .target = pole,
         .influence = 0.5F,
         .track = BoneAxis::x},
        {.kind = ConstraintKind::limit_rotation,
         .owner = hand,
         .space = ConstraintSpace::local,
         .least = {-5, -10, -15},
         .most = {20, 25, 30}}};
    const Affine aside{.origin = {3, 0, 0}};
    arm = transformed(arm, aside);
    CHECK(symmetrize_armature(arm, 3, true) == 5);
    CHECK(symmetrize_armature(arm, 3, true) == 0);

    const JointId other = find_joint(arm.skeleton, "hand.R");
    Pose pose = pose_of({hand, Axis::twist, 50});
    pose.set(other, Axis::twist, 50);
    const auto matrices = constrained_matrices(arm, skinning_matrices(arm.skeleton, pose));
    const Vec3 left = transform_point(matrices[hand], {3.9F, 1.6F, 0.1F});
    CHECK(distance(left, {3.9F, 1.6F, 0.1F}) > 0.1F);
    CHECK(distance(transform_point(matrices[other], {2.1F, 1.6F, 0.1F}), {6 - left.x, left.y, left.z}) <
          1e-3F);
}

TEST_CASE("a twin that is there is moved and not doubled, whether it is known by its name or its place") {
    Armature arm = one_arm({"upperarm.L", "forearm", "hand.L"});
    const JointId stray = add_joint(arm, {"upperarm.R", chest, {-0.4F, 1, 0}, {-0.5F, 1, 0}});
    const JointId unnamed = add_joint(arm, {"bone", stray, {-0.52F, 1.47F, 0}, {-0.8F, 1.55F, 0}});
    arm.bones[stray].origin = 9;
    CHECK(symmetrize_armature(arm, 0, true) == 4);
    CHECK(arm.skeleton.size() == 7);
    CHECK(close(arm.skeleton[stray].head, {-0.2F, 1.5F, 0}));
    CHECK(arm.bones[stray].origin == 9);
    CHECK(arm.skeleton[unnamed].name == "forearm.R");
}

TEST_CASE("the built-in human gains no joint, and loses an arm's damage from the other side") {
    const Skeleton given = make_character(Character::human).skeleton;
    Armature human = bare_armature(given);
    const JointId wrist = find_joint(given, "hand.L");
    place_bone(human, wrist, given[wrist].head + Vec3{0, 0.05F, 0}, mean_tip(given[wrist]));
    symmetrize_armature(human, 0, false);
    REQUIRE(human.skeleton.size() == given.size());
    for (JointId joint = 0; joint < given.size(); ++joint) {
        CHECK(human.skeleton[joint].name == given[joint].name);
        CHECK(close(mean_tip(human.skeleton[joint]), mean_tip(given[joint])));
    }
}

} // namespace
} // namespace weightroom::test::reshaping
