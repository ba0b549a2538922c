#include <doctest/doctest.h>

#include <set>

#include "engine/pose.h"
#include "tests/assets/generated.h"

using namespace weightroom;
using test::generated;

namespace {

/// By the solid angle of the whole skin: 1 inside, and 0 outside.
float winding_number(const Mesh& mesh, Vec3 point) {
    float sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 a = normalized(mesh.positions[triangle[0]] - point);
        const Vec3 b = normalized(mesh.positions[triangle[1]] - point);
        const Vec3 c = normalized(mesh.positions[triangle[2]] - point);
        sum += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return sum / (2 * pi);
}

/// How far the joint's tip goes when it bends.
Vec3 tip_travel(const Skeleton& skeleton, std::string_view name, float degrees) {
    const JointId joint = find_joint(skeleton, name);
    const Vec3 tip = mean_tip(skeleton[joint]);
    return transform_point(skinning_matrices(skeleton, pose_of({joint, Axis::bend, degrees}))[joint], tip) -
           tip;
}

} // namespace

TEST_CASE("every bone lies inside the skin") {
    for (const Character character : test::whole_characters) {
        const Rig& rig = generated(character);
        for (const Joint& joint : rig.skeleton.joints) {
            CAPTURE(joint.name);
            for (const Vec3 tip : joint.tips) {
                for (const float along : {0.0F, 0.5F, 1.0F}) {
                    CHECK(winding_number(rig.mesh, lerp(joint.head, tip, along)) > 0.99F);
                }
            }
        }
    }
    CHECK(winding_number(generated(Character::human).mesh, {0, 0.5F, 0}) < 0.01F);
}

TEST_CASE("joints have names of their own, one root, and motions that include the bind pose") {
    CHECK(generated(Character::human).skeleton.size() == 6 + 2 * (4 + 15 + 4));
    CHECK(generated(Character::hand).skeleton.size() == 2 + 15);
    for (const Character character : all_characters) {
        const Skeleton& skeleton = generated(character).skeleton;
        std::set<std::string> names;
        for (const Joint& joint : skeleton.joints) {
            CAPTURE(joint.name);
            CHECK(joint.parent.has_value() == !names.empty());
            CHECK(names.insert(joint.name).second);
            CHECK(joint.deforms);
            CHECK_FALSE(joint.tips.empty());
            for (const Motion& motion : joint.motions) {
                CHECK_FALSE(motion.label.empty());
                CHECK(length(motion.axis) == doctest::Approx(1));
                CHECK(motion.min_degrees <= 0);
                CHECK(motion.max_degrees >= 0);
            }
        }
    }
}

TEST_CASE("the same degrees on every twin give the mirrored pose") {
    const Skeleton& skeleton = generated(Character::human).skeleton;
    std::vector<std::pair<JointId, JointId>> twins;
    Pose pose;
    for (JointId left = 0; left < skeleton.size(); ++left) {
        const std::string& name = skeleton[left].name;
        if (name.ends_with(".L")) {
            const JointId right = find_joint(skeleton, name.substr(0, name.size() - 1) + "R");
            twins.emplace_back(left, right);
            for (const Axis axis : all_axes) {
                pose.set(left, axis, skeleton[left].motion(axis).max_degrees / 2);
                pose.set(right, axis, skeleton[right].motion(axis).max_degrees / 2);
            }
        }
    }
    REQUIRE(twins.size() == 23);
    const auto matrices = skinning_matrices(skeleton, pose);
    for (const auto& pair : twins) {
        const Vec3 off_the_bone = skeleton[pair.first].head + Vec3{0.01F, 0.02F, 0.03F};
        CHECK(skeleton[pair.second].head == test::mirrored(skeleton[pair.first].head));
        CHECK(distance(transform_point(matrices[pair.second], test::mirrored(off_the_bone)),
                       test::mirrored(transform_point(matrices[pair.first], off_the_bone))) < 1e-5F);
    }
}

TEST_CASE("the arm hangs 38 degrees from vertical, and rises 90 in the frontal plane") {
    const Skeleton& skeleton = generated(Character::human).skeleton;
    const Joint& arm = skeleton[find_joint(skeleton, "upperarm.L")];
    const Vec3 hanging = arm.tips[0] - arm.head;
    const Vec3 raised = hanging + tip_travel(skeleton, "upperarm.L", arm.motion(Axis::bend).max_degrees);
    CHECK(to_degrees(std::atan2(hanging.x, -hanging.y)) == doctest::Approx(38));
    CHECK(to_degrees(std::atan2(raised.x, -raised.y)) == doctest::Approx(128));
    CHECK(raised.z == doctest::Approx(0));
}

TEST_CASE("elbows and hips bend forward, knees backward, and fingers toward the palm") {
    const Skeleton& human = generated(Character::human).skeleton;
    CHECK(tip_travel(human, "forearm.R", 60).z > 0.15F);
    CHECK(tip_travel(human, "thigh.L", 60).z > 0.3F);
    CHECK(tip_travel(human, "shin.L", 60).z < -0.3F);
    CHECK(tip_travel(human, "middle_01.L", 60).x < -0.02F);
    const Skeleton& hand = generated(Character::hand).skeleton;
    for (const auto* name : {"index_02.L", "middle_02.L", "ring_02.L", "pinky_02.L"}) {
        const Joint& joint = hand[find_joint(hand, name)];
        CHECK(joint.motion(Axis::bend).max_degrees == 90);
        CHECK(tip_travel(hand, name, 90).z == doctest::Approx(-distance(joint.head, joint.tips[0])));
    }
}

TEST_CASE("the tube's upper half bends across the front view and twists, each as far both ways") {
    const Skeleton& tube = generated(Character::tube).skeleton;
    REQUIRE(tube.size() == 2);
    const Joint& upper = tube[find_joint(tube, "upper")];
    CHECK(upper.parent == find_joint(tube, "lower"));
    CHECK(distance(tip_travel(tube, "upper", 90), {0.4F, -0.4F, 0}) < 1e-6F);
    CHECK(upper.motion(Axis::bend).min_degrees == -120);
    CHECK(upper.motion(Axis::bend).max_degrees == 120);
    CHECK(upper.motion(Axis::twist).min_degrees == -180);
    CHECK(upper.motion(Axis::twist).max_degrees == 180);
}
