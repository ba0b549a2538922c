#include <doctest/doctest.h>
#include <fmt/core.h>

#include "engine/error.h"
#include "engine/io/spaces.h"
#include "engine/rig/twist.h"
#include "tests/engine/corpus_rig.h"
#include "tests/engine/motion/measures.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

/// 1 % of the built-in human's height, in metres.
constexpr float allowed_slide = 0.0175F;

TEST_CASE("joints are paired by what they are, across names and lengths of spine") {
    const Rig human = make_character(Character::human);
    Skeleton actor = stress_performance(StressClip::walk).skeleton;
    const JointMap map = map_joints(actor, human.mesh, human.skeleton);
    const auto driver = [&](std::string_view name) {
        return actor[map[find_joint(human.skeleton, name)].value()].name;
    };
    CHECK(driver("pelvis") == "Hips");
    CHECK(driver("spine_01") == "Spine");
    CHECK(driver("chest") == "Spine1");
    CHECK(driver("clavicle.R") == "RightShoulder");
    CHECK(driver("shin.L") == "LeftLeg");
    CHECK(driver("toe.R") == "RightToeBase");
    CHECK(driver("index_02.R") == "RightHandIndex2");
    CHECK(driver("ring_01.L") == "LeftHandRing1");
    CHECK(driver("thumb_03.L") == "LeftHandThumb3");

    for (JointId joint = 0; joint < actor.size(); ++joint) {
        actor.joints[joint].name = fmt::format("bone{}", joint);
    }
    const JointMap by_shape = map_joints(actor, human.mesh, human.skeleton);
    for (const std::string_view name :
         {"pelvis", "head", "upperarm.L", "forearm.R", "hand.L", "thigh.R", "foot.L"}) {
        CHECK(by_shape[find_joint(human.skeleton, name)] == map[find_joint(human.skeleton, name)].value());
    }
}

TEST_CASE("a retargeted walk follows the actor's limbs, with its feet still and on the ground") {
    const Rig human = make_character(Character::human);
    const Performance source = stress_performance(StressClip::walk);
    const Take take = put_on(source, human);
    CHECK(widest_gap(take, human.skeleton) < 1e-4F);
    CHECK(take.limb_error_degrees.value() < 3);
    const float rest_y = human.skeleton[find_joint(human.skeleton, "toe.L")].head.y;
    std::size_t planted = 0;
    for (std::size_t frame = 1; frame + 1 < take.frames.size(); ++frame) {
        CHECK(degrees_between(way_in(take, human.skeleton, "forearm.R", "hand.R", frame),
                              way_in(source.take, source.skeleton, "RightForeArm", "RightHand", frame)) <
              0.1F);
        const auto toe = [&](std::size_t at) { return head_in(take, human.skeleton, "toe.L", at); };
        const auto actors = [&](std::size_t at) {
            return head_in(source.take, source.skeleton, "LeftToeBase", at);
        };
        CHECK(toe(frame).y > rest_y - 0.002F);
        // No pop: the foot changes its speed no more sharply than the actor's.
        CHECK(length(toe(frame + 1) - toe(frame) * 2 + toe(frame - 1)) <
              0.002F + 2 * length(actors(frame + 1) - actors(frame) * 2 + actors(frame - 1)));
        if (distance(actors(frame - 1), actors(frame + 1)) < 1e-5F) {
            ++planted;
            CHECK(distance(toe(frame), toe(frame + 1)) < 1e-4F);
            CHECK(std::abs(toe(frame).y - rest_y) < 0.002F);
        }
    }
    CHECK(planted > take.frames.size() / 3);
}

TEST_CASE("each retargeting setting shows its own fault when it is off") {
    const Rig human = make_character(Character::human);
    const Performance source = stress_performance(StressClip::walk);
    CHECK(foot_slide(put_on(source, human), human.skeleton) < allowed_slide / 10);
    CHECK(put_on(source, human, {.match_rest = false}).limb_error_degrees.value() > 15);
    CHECK(foot_slide(put_on(source, human, {.scale_travel = false}), human.skeleton) > 2 * allowed_slide);
    CHECK(foot_slide(put_on(source, human, {.plant_feet = false}), human.skeleton) > 2 * allowed_slide);
}

TEST_CASE("a wrong entry in the joint map raises the limb error, and an empty map is refused") {
    const Rig human = make_character(Character::human);
    const Performance source = stress_performance(StressClip::walk);
    JointMap map = map_joints(source.skeleton, human.mesh, human.skeleton);
    Task task;
    const auto error = [&] {
        return retarget(source, human.mesh, human.skeleton, map, {}, task).limb_error_degrees.value();
    };
    const float right = error();
    map[find_joint(human.skeleton, "upperarm.L")] = find_joint(source.skeleton, "RightArm");
    CHECK(error() > right + 3);
    map.assign(map.size(), std::nullopt);
    CHECK_THROWS_AS(error(), InputError);
    CHECK_THROWS_AS(put_on(source, make_character(Character::creature)), InputError);
}

TEST_CASE("a character's units, place and axes make no difference to a retarget") {
    const Rig human = make_character(Character::human);
    const Performance source = stress_performance(StressClip::walk);
    const Take usual = put_on(source, human);
    for (const Quat turn : {Quat{}, turn_about({1, 0, 0}, 90), turn_about({0, 1, 0}, 180)}) {
        const Affine space = compose({300, -40, 70}, turn, {100, 100, 100});
        const Rig moved{transformed(human.mesh, space), transformed(human.skeleton, space)};
        const Take take = put_on(source, moved);
        for (const std::string_view name : {"hand.L", "toe.R", "head"}) {
            CHECK(distance(head_in(take, moved.skeleton, name, 150),
                           transform_point(space, head_in(usual, human.skeleton, name, 150))) < 0.5F);
        }
    }
}

TEST_CASE("a hand's twist is shared along the forearm's twist joints") {
    Rig human = make_character(Character::human);
    const JointId hand = find_joint(human.skeleton, "hand.L");
    const JointId forearm = find_joint(human.skeleton, "forearm.L");
    add_twist_joints(human.skeleton, hand, 2);
    const JointId last = twist_joints_of(human.skeleton, hand).back();

    const Take take = put_on(stress_performance(StressClip::reach), human);
    const std::vector<Affine>& frame = take.frames[take.frames.size() * 3 / 4]; // With the palms turned over.
    const Vec3 across = any_across(human.skeleton[hand].head - human.skeleton[forearm].head);
    const auto twist_of = [&](JointId joint) {
        return degrees_between(transform_direction(frame[joint], across),
                               transform_direction(frame[forearm], across));
    };
    const float along = distance(human.skeleton[last].head, human.skeleton[forearm].head) /
                        distance(human.skeleton[hand].head, human.skeleton[forearm].head);
    CHECK(twist_of(hand) > 30);
    CHECK(twist_of(last) == doctest::Approx(twist_of(hand) * along).epsilon(0.1));
}

TEST_CASE("a real capture goes onto real characters" * doctest::skip(no_corpus())) {
    const Performance source = read_performance(*corpus_file("models/cmu_01_01.bvh"));
    for (const std::string name : {"kaykit_knight.glb", "makehuman_default.glb", "human_male.vrm",
                                   "RobotExpressive.glb", "quaternius_character.fbx"}) {
        CAPTURE(name);
        const Rig rig = corpus_rig(name);
        const Take take = put_on(source, rig);
        const Bounds skin = bounds_of(rig.mesh.positions);
        CHECK(take.limb_error_degrees.value() < 10);
        CHECK(take.footfalls.size() > 30);
        CHECK(foot_slide(take, rig.skeleton) < (skin.high.y - skin.low.y) / 100);
    }
}

} // namespace
} // namespace weightroom::test
