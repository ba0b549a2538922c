#include "engine/rig/anatomy.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/pose.h"
#include "engine/rig/flesh.h"
#include "engine/rig/joint_name.h"
#include "tests/engine/corpus_rig.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

/// The rig as a file would give it, with everything else worked out again.
Skeleton inferred(const Rig& rig) {
    Skeleton skeleton;
    for (const Joint& joint : rig.skeleton.joints) {
        skeleton.joints.push_back({.name = joint.name, .parent = joint.parent, .head = joint.head});
    }
    infer_anatomy(skeleton, rig.mesh, std::vector<Affine>(skeleton.size()));
    return skeleton;
}

Vec3 bone_of(const Joint& joint) {
    return normalized(mean_tip(joint) - joint.head);
}

/// The way that the tip sets off when the joint bends.
Vec3 bend_way(const Joint& joint) {
    return cross(joint.motion(Axis::bend).axis, bone_of(joint));
}

const Joint& named(const Skeleton& skeleton, std::string_view name) {
    return skeleton[find_joint(skeleton, name)];
}

/// Turning a joint named for the left, and its twin, must carry a place and its mirror image to mirror
/// images.
void check_twins_mirror(const Skeleton& skeleton, std::string_view left_ending,
                        std::string_view right_ending) {
    const auto mirrored = [](Vec3 v) { return Vec3{-v.x, v.y, v.z}; };
    int twins = 0;
    for (const Joint& left : skeleton.joints) {
        if (!left.name.ends_with(left_ending) || !left.deforms) {
            continue;
        }
        const Joint& right =
            named(skeleton, left.name.substr(0, left.name.size() - left_ending.size()).append(right_ending));
        // Twins that lie on the centre line have no side.
        if (std::abs(mean_tip(left).x) < 0.005F) {
            continue;
        }
        ++twins;
        for (const Axis axis : all_axes) {
            INFO(left.name, " ", name_of(axis));
            const Vec3 place{0.3F, 0.5F, 0.8F};
            CHECK(distance(mirrored(rotate(turn_about(left.motion(axis).axis, 30), place)),
                           rotate(turn_about(right.motion(axis).axis, 30), mirrored(place))) < 0.02F);
            CHECK(std::abs(left.motion(axis).max_degrees - right.motion(axis).max_degrees) <= 1);
        }
    }
    CHECK(twins > 1);
}

TEST_CASE("a joint's name is split into words under any scheme") {
    CHECK(JointName("mixamorig:LeftUpLeg").has({"upleg"}));
    CHECK(JointName("DEF-upper_arm.L").has({"upperarm"}));
    CHECK(JointName("kneeIK.l").has({"ik"}));
    CHECK(JointName("IKFoot").has({"ik"}));
    CHECK(!JointName("Spike").has({"ik"}));
    CHECK(!JointName("arm:Bone").has({"arm"}));
}

TEST_CASE("a bone runs to each child, and a leaf's runs on inside the skin") {
    const Skeleton skeleton = inferred(make_tube());
    CHECK(skeleton[0].tips == std::vector<Vec3>{{0.2F, 0, 0}, {-0.2F, 0, 0}});
    REQUIRE(skeleton[4].tips.size() == 1);
    CHECK(distance(skeleton[4].tips[0], {-0.95F, 0, 0}) < 0.05F);
    CHECK(skeleton[2].motion(Axis::bend).max_degrees == 45);
    check_twins_mirror(skeleton, ".L", ".R");
}

TEST_CASE("a loose piece beside a leaf does not move its tip") {
    Rig tube = make_tube();
    const Vec3 alone = inferred(tube)[2].tips.front();
    const auto first = static_cast<VertexId>(tube.mesh.positions.size());
    tube.mesh.positions.insert(tube.mesh.positions.end(), {{1, 0.3F, 0}, {1.3F, 0.3F, 0}, {1, 0.6F, 0}});
    tube.mesh.triangles.push_back({first, first + 1, first + 2});
    tube.mesh.normals = vertex_normals(tube.mesh.positions, tube.mesh.triangles);
    CHECK(inferred(tube)[2].tips.front() == alone);
}

TEST_CASE("helpers are told by name or by place, never by their depth in the tree") {
    Rig tube = make_tube();
    std::vector<Joint>& joints = tube.skeleton.joints;
    joints[0].parent = 5;
    joints.insert(joints.end(), {{.name = "Bone", .head = {0, -1, 0}},
                                 {.name = "Bone.001", .parent = 1, .head = {0.6F, 0, -0.5F}},
                                 {.name = "handIK.L", .parent = 5, .head = {0.9F, 0, 0}},
                                 {.name = "Bone.002", .parent = 2, .head = {1.02F, 0, 0}},
                                 {.name = "handslot.R", .parent = 4, .head = {-0.8F, 0.4F, 0}}});
    const Skeleton skeleton = inferred(tube);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        CHECK_MESSAGE(skeleton[joint].deforms == (joint < 5), joint);
        CHECK(!skeleton[joint].tips.empty());
    }
    CHECK(skeleton[1].tips == std::vector<Vec3>{{0.6F, 0, 0}});
    CHECK(skeleton[2].tips == std::vector<Vec3>{{1.02F, 0, 0}});
    CHECK(bone_of(skeleton[4]).x < -0.99F);
}

TEST_CASE("the built-in human's joints are recognised, with their names and without") {
    const Rig human = make_character(Character::human);
    Rig nameless = human;
    for (Joint& joint : nameless.skeleton.joints) {
        joint.name = "Bone";
    }
    const Skeleton by_name = inferred(human);
    check_twins_mirror(by_name, ".L", ".R");
    for (const Skeleton& skeleton : {by_name, inferred(nameless)}) {
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            const Joint& authored = human.skeleton[joint];
            INFO(authored.name, " as ", skeleton[joint].motion(Axis::bend).label);
            CHECK(skeleton[joint].deforms == authored.deforms);
            if (authored.deforms && !JointName(authored.name).has({"foot", "toe", "toes", "thumb"})) {
                CHECK(dot(skeleton[joint].motion(Axis::bend).axis, authored.motion(Axis::bend).axis) > 0.8F);
            }
        }
        CHECK(skeleton[find_joint(human.skeleton, "upperarm.R")].motion(Axis::bend).label == "Raise arm");
        CHECK(skeleton[find_joint(human.skeleton, "forearm.L")].motion(Axis::bend).label == "Bend elbow");
    }
}

TEST_CASE("a flat hand gets its fingers back") {
    const Rig hand = make_character(Character::hand);
    Rig flat = hand;
    for (Joint& joint : flat.skeleton.joints) {
        joint.parent.reset();
    }
    const Skeleton skeleton = inferred(flat);
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        INFO(hand.skeleton[joint].name);
        CHECK(skeleton[joint].parent == hand.skeleton[joint].parent);
        CHECK(dot(bone_of(skeleton[joint]), bone_of(hand.skeleton[joint])) > 0.9F);
    }
}

TEST_CASE("real figures raise their arms, and bend elbows forward and knees back" *
          doctest::skip(no_corpus())) {
    struct Figure {
        const char* file;
        std::array<const char*, 3> joints;
        std::array<const char*, 2> endings;
        int helpers;
    };
    for (const Figure& figure :
         {Figure{"makehuman_game.glb", {"upperarm_l", "lowerarm_l", "calf_l"}, {"_l", "_r"}, 1},
          Figure{"makehuman_default.glb", {"upperarm01.L", "lowerarm01.L", "lowerleg01.L"}, {".L", ".R"}, 0},
          Figure{"kaykit_knight.glb", {"upperarm.l", "lowerarm.l", "lowerleg.l"}, {".l", ".r"}, 21},
          Figure{"m2m_human_female.glb", {"upperarm_l", "lowerarm_l", "calf_l"}, {"_l", "_r"}, 14},
          Figure{"m2m_mannequin_clips.glb",
                 {"DEF-upper_arm.L", "DEF-forearm.L", "DEF-shin.L"},
                 {".L", ".R"},
                 1}}) {
        INFO(std::string(figure.file));
        const Skeleton skeleton = corpus_rig(figure.file).skeleton;
        CHECK(bend_way(named(skeleton, figure.joints[0])).y > 0.5F);
        CHECK(bend_way(named(skeleton, figure.joints[1])).z > 0.5F);
        CHECK(bend_way(named(skeleton, figure.joints[2])).z < -0.9F);
        CHECK(named(skeleton, figure.joints[2]).motion(Axis::bend).label == "Bend knee");
        CHECK(std::count_if(skeleton.joints.begin(), skeleton.joints.end(),
                            [](const Joint& j) { return !j.deforms; }) == figure.helpers);
        check_twins_mirror(skeleton, figure.endings[0], figure.endings[1]);
    }
}

TEST_CASE("the tracked hand's siblings form fingers that curl toward the thumb" *
          doctest::skip(no_corpus())) {
    const Rig hand = corpus_rig("webxr_hand_right.glb");
    const Skeleton& skeleton = hand.skeleton;
    const Flesh flesh(hand.mesh, skeleton);
    for (JointId joint = 1; joint < skeleton.size(); ++joint) {
        INFO(skeleton[joint].name);
        CHECK(skeleton[joint].parent == (skeleton[joint].name.ends_with("metacarpal") ? 0 : joint - 1));
        CHECK(skeleton[joint].deforms != skeleton[joint].name.ends_with("tip"));
        CHECK((!skeleton[joint].deforms || flesh.contains(skeleton[joint].tips.front())));
    }
    const Joint& knuckle = named(skeleton, "middle-finger-phalanx-proximal");
    CHECK(dot(bend_way(knuckle), named(skeleton, "thumb-tip").head - knuckle.head) > 0.02F);
}

TEST_CASE("a fox has forelegs, and a spider no human hips" * doctest::skip(no_corpus())) {
    const Skeleton fox = corpus_rig("Fox.glb").skeleton;
    CHECK(!named(fox, "b_Root_00").deforms);
    CHECK(bend_way(named(fox, "b_LeftUpperArm_09")).z > 0.9F);
    CHECK(named(fox, "b_RightLeg02_020").motion(Axis::bend).label == "Bend knee");
    const Skeleton spider = corpus_rig("m2m_spider.glb").skeleton;
    CHECK(named(spider, "leg_b_1_l").motion(Axis::bend).label == "Bend");
    CHECK(bend_way(named(spider, "leg_b_2_l")).y < -0.5F);
    check_twins_mirror(spider, "_l", "_r");
}

} // namespace
} // namespace weightroom::test
