#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/rig/body_parts.h"
#include "engine/turns.h"
#include "tests/engine/controls/control_rigs.h"
#include "tests/engine/corpus_rig.h"
#include "tests/support/files.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

/// The left one comes first.
std::vector<JointId> joints_that_are(const Rig& rig, BodyPart part) {
    const std::vector<BodyPart> parts = recognise_body(rig.skeleton, bounds_of(rig.mesh.positions)).parts;
    std::vector<JointId> joints;
    for (JointId joint = 0; joint < rig.skeleton.size(); ++joint) {
        if (parts[joint] == part) {
            joints.insert(rig.skeleton[joint].head.x > 0 ? joints.begin() : joints.end(), joint);
        }
    }
    return joints;
}

/// With root controls, and IK on each arm and leg.
Armature with_all_controls(const Rig& rig) {
    Armature armature = bare_armature(rig.skeleton);
    for (const BodyPart part : {BodyPart::ankle, BodyPart::wrist}) {
        for (const JointId end : joints_that_are(rig, part)) {
            add_limb_ik(armature, {.end = end});
        }
    }
    add_root_controls(armature, bounds_of(rig.mesh.positions).low.y);
    return armature;
}

/// Every joint that deforms is turned somewhere within so much of its ranges.
Pose any_pose_of(const Skeleton& skeleton, RandomPlaces& random, float share) {
    Pose pose;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        for (const Axis axis : all_axes) {
            const Motion& motion = skeleton[joint].motion(axis);
            pose.set(
                joint, axis,
                skeleton[joint].deforms ? share * random.between(motion.min_degrees, motion.max_degrees) : 0);
        }
    }
    return pose;
}

void check_controls_on(Armature armature, float size) {
    CHECK(moved_at_rest(armature) < 1e-4F * size);
    RandomPlaces random;
    float worst = 0;
    for (int trial = 0; trial < 10; ++trial) {
        Pose pose = any_pose_of(armature.skeleton, random, trial % 2 == 0 ? 1 : 0.1F);
        const std::vector<Affine> clip = skinning_matrices(armature.skeleton, pose);
        const float unfollowed = poses_apart(armature, constrained_matrices(armature, clip), clip);
        CHECK(unfollowed > 0.005F * size);
        worst = std::max(
            worst, poses_apart(armature,
                               constrained_matrices(armature, with_handles_following(armature, clip)), clip));
        for (std::size_t at = 0; at < armature.constraints.size(); ++at) {
            if (!fields_of(armature.constraints[at].kind).chain) {
                continue;
            }
            Shifts shifts;
            const auto switch_to = [&](bool on) {
                const std::vector<Affine> before = solved_with(armature, shifts, pose);
                switch_ik(armature, pose, shifts, at, on);
                CHECK(armature.constraints[at].influence == (on ? 1 : 0));
                worst = worse_of(worst, poses_apart(armature, before, solved_with(armature, shifts, pose)));
            };
            switch_to(false);
            CHECK(within_ranges(armature.skeleton, pose) == pose);
            pose = any_pose_of(armature.skeleton, random, 1);
            switch_to(true);
            pose = any_pose_of(armature.skeleton, random, 0.5F);
            armature.constraints[at].influence = 0.4F;
            switch_to(true);
        }
    }
    MESSAGE("Worst jump, over the size: ", worst / size);
    CHECK(worst < 1e-4F * size);
}

void check_knees_behave(const Armature& armature) {
    REQUIRE(std::ranges::count(armature.constraints, ConstraintKind::ik, &Constraint::kind) > 0);
    for (std::size_t at = 0; at < armature.constraints.size(); ++at) {
        if (armature.constraints[at].kind == ConstraintKind::ik) {
            const IkTrial trial = try_ik(armature, at);
            INFO(armature.skeleton[armature.constraints[at].owner].name);
            CHECK(trial.flip_degrees < 3);
            CHECK(trial.wrong_degrees < 20);
            CHECK(trial.jump_share < 1e-4F);
            CHECK(trial.rest_share < 1e-4F);
        }
    }
}

} // namespace

TEST_CASE(
    "on the human, neither a switch between IK and FK nor a clip with handles following makes a limb jump") {
    const Armature armature = with_all_controls(make_character(Character::human));
    REQUIRE(armature.constraints.size() == 8);
    check_controls_on(armature, 1.8F);
    check_knees_behave(armature);
}

TEST_CASE("neither a switch between IK and FK nor a clip makes a spline or a long chain jump") {
    for (const bool spline : {true, false}) {
        Armature tail = straight_chain(8);
        for (Joint& joint : tail.skeleton.joints) {
            joint.motions = {Motion{"Bend", {1, 0, 0}, -30, 30}, Motion{"Swing", {0, 0, 1}, -30, 30},
                             Motion{"Twist", {0, 1, 0}, -30, 30}};
        }
        spline ? add_spline_ik(tail, 7, 7, 3) : add_limb_ik(tail, {.end = 8, .chain = 7});
        check_controls_on(tail, 1);
    }
}

TEST_CASE("a switch to FK writes a knee's bend into its own angle") {
    Armature leg = leg_with_knee_at({0, 0.5F, 0});
    const JointId handle = *leg.constraints[add_limb_ik(leg, {.end = 2})].target;
    Pose pose;
    Shifts shifts{{handle, {.move = {0, 0.5F, 0}}}};
    switch_ik(leg, pose, shifts, 0, false);
    CHECK(pose.degrees(1, Axis::bend) == doctest::Approx(120).epsilon(1e-4));
    CHECK(!shifts.contains(1));
}

TEST_CASE("the trial finds a knee with no pole, or with its pole behind it or on the leg's line") {
    const Rig human = make_character(Character::human);
    Armature armature = bare_armature(human.skeleton);
    const JointId ankle = joints_that_are(human, BodyPart::ankle).front();
    add_limb_ik(armature, {.end = ankle, .pole = false});
    const IkTrial without = try_ik(armature, 0);
    CHECK(without.flip_degrees > 90);
    CHECK(without.wrong_degrees > 150);
    CHECK(without.rest_share < 1e-4F);

    const JointId pole = add_pole(armature, 0);
    check_knees_behave(armature);
    const Vec3 hip = human.skeleton[joints_that_are(human, BodyPart::hip).front()].head;
    const Vec3 on_line = lerp(hip, human.skeleton[ankle].head, 0.5F);
    const auto with_pole_at = [&](Vec3 place) {
        place_bone(armature, pole, place, place + Vec3{0, 0, 0.05F});
        return try_ik(armature, 0);
    };
    const IkTrial behind = with_pole_at(on_line - Vec3{0, 0, 0.8F});
    CHECK(behind.wrong_degrees > 150);
    CHECK(behind.rest_share > 0.1F);
    CHECK(with_pole_at(on_line).flip_degrees > 90);
}

TEST_CASE("the centre of gravity lowers the body over planted feet, and the root carries everything") {
    const Rig human = make_character(Character::human);
    const Armature armature = with_all_controls(human);
    const JointId centre = find_joint(armature.skeleton, "centre_of_gravity");
    const JointId root = *armature.skeleton[centre].parent;
    const JointId ankle = joints_that_are(human, BodyPart::ankle).front();
    const JointId head = joints_that_are(human, BodyPart::head).front();
    const std::vector<Affine> squat = solved_with(armature, {{centre, {.move = {0, -0.3F, 0}}}});
    CHECK(distance(solved_head(armature, squat, ankle), human.skeleton[ankle].head) < 1e-4F);
    CHECK(degrees_between(squat[ankle].y, {0, 1, 0}) < 0.01F);
    CHECK(squat[head].origin.y == doctest::Approx(-0.3));

    const std::vector<Affine> carried =
        solved_with(armature, {{root, {.move = {1, 0, 2}, .turn = {20, 70, 0}}}});
    CHECK(poses_apart(armature, carried, std::vector<Affine>(carried.size(), carried[root])) < 1e-4F);
}

TEST_CASE("handles are controls with shapes, named in the skeleton's style") {
    for (const auto& names :
         {std::array{"shin.L", "foot.L", "foot_ik.L", "shin_pole.L"},
          std::array{"calf_r", "foot_r", "foot_ik_r", "calf_pole_r"},
          std::array{"rig:LeftLeg", "rig:LeftFoot", "rig:LeftFootIK", "rig:LeftLegPole"}}) {
        Armature leg = leg_with_knee_at({0, 0.5F, 0});
        leg.skeleton.joints[1].name = names[0];
        leg.skeleton.joints[2].name = names[1];
        const Constraint ik = leg.constraints[add_limb_ik(leg, {.end = 2})];
        CHECK(leg.skeleton[*ik.target].name == names[2]);
        CHECK(leg.skeleton[*ik.pole].name == names[3]);
        for (const JointId control : {*ik.target, *ik.pole}) {
            CHECK(!leg.skeleton[control].deforms);
            CHECK(leg.bones[control].shape != ControlShape::none);
            CHECK(leg.bones[control].collection == "Controls");
        }
    }
}

TEST_CASE("a control that cannot be added is refused, and the armature stays as it was") {
    Armature leg = leg_with_knee_at({0, 0.5F, 0});
    CHECK_THROWS_AS(add_limb_ik(leg, {.end = 0}), InputError);
    CHECK_THROWS_AS(add_limb_ik(leg, {.end = 40}), InputError);
    CHECK_THROWS_AS(add_limb_ik(leg, {.end = 2, .chain = 5}), InputError);
    CHECK_THROWS_AS(add_spline_ik(leg, 2, 3, 1), InputError);
    CHECK_THROWS_AS(add_spline_ik(leg, 2, 4, 3), InputError);
    CHECK_THROWS_AS(add_pole(leg, 0), InputError);
    CHECK(leg.skeleton.size() == 3);
    CHECK(leg.constraints.empty());
    add_limb_ik(leg, {.end = 2});
    add_root_controls(leg, 0);
    CHECK_THROWS_AS(add_limb_ik(leg, {.end = 2}), InputError);
    CHECK_THROWS_AS(add_pole(leg, 0), InputError);
    CHECK_THROWS_AS(try_ik(leg, 1), InputError);
    CHECK_THROWS_AS(add_root_controls(leg, 0), InputError);
    CHECK(leg.skeleton.size() == 7);
}

TEST_CASE("real humanoids take IK on every limb" * doctest::skip(no_corpus())) {
    for (const std::string name : {"makehuman_game.glb", "makehuman_default.glb", "kaykit_knight.glb",
                                   "m2m_human_female.glb", "Fox.glb"}) {
        INFO(name);
        const Rig rig = corpus_rig(name);
        const Armature armature = with_all_controls(rig);
        REQUIRE(armature.constraints.size() == 8);
        check_controls_on(armature, bounds_of(rig.mesh.positions).diagonal());
        check_knees_behave(armature);
    }
}

TEST_CASE("a real snake takes a spline, and a real spider IK on each leg" * doctest::skip(no_corpus())) {
    const Rig snake = corpus_rig("m2m_snake.glb");
    Armature coiling = bare_armature(snake.skeleton);
    const std::vector<JointId> curve =
        coiling.constraints[add_spline_ik(coiling, find_joint(snake.skeleton, "tail20"), 20, 5)].curve;
    const float size = bounds_of(snake.mesh.positions).diagonal();
    check_controls_on(coiling, size);
    const Vec3 lift{0, 0.1F * size, 0};
    const std::vector<Affine> arched = solved_with(coiling, {{curve[2], {.move = lift}}});
    float nearest = size;
    for (JointId joint = 0; joint < snake.skeleton.size(); ++joint) {
        const Vec3 handle = solved_head(coiling, arched, curve[2]);
        const Vec3 tail = transform_point(arched[joint], mean_tip(snake.skeleton[joint]));
        nearest = std::min(
            nearest, distance(handle, nearest_on_segment(handle, solved_head(coiling, arched, joint), tail)));
    }
    CHECK(nearest < 0.05F * length(lift));

    const Rig spider = corpus_rig("m2m_spider.glb");
    for (const int chain : {2, 3}) {
        Armature walking = bare_armature(spider.skeleton);
        for (const std::string leg : {"leg_a", "leg_b", "leg_c", "leg_d"}) {
            for (const char* side : {"_tip_l", "_tip_r"}) {
                add_limb_ik(walking, {.end = find_joint(spider.skeleton, leg + side), .chain = chain});
            }
        }
        check_controls_on(walking, bounds_of(spider.mesh.positions).diagonal());
        check_knees_behave(walking);
    }
}

} // namespace weightroom::test
