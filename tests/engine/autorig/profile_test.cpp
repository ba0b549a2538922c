#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/pose.h"
#include "engine/rig/body_parts.h"
#include "engine/rig/mirror_plane.h"
#include "tests/engine/autorig/figures.h"
#include "tests/engine/corpus_rig.h"
#include "tests/support/files.h"

namespace weightroom::test::figures {
namespace {

BuiltArmature built_on(const Mesh& mesh, const Markers& markers, Profile profile, bool fingers) {
    Task task;
    return build_armature(mesh, weld(mesh), markers, profile, fingers, task);
}

const BuiltArmature& human_as(Profile profile) {
    static std::map<Profile, BuiltArmature> built;
    if (!built.contains(profile)) {
        built[profile] = built_on(human().mesh, human().truth, profile, true);
    }
    return built[profile];
}

TEST_CASE("the first profile is the built-in human's skeleton, fingers and all") {
    const Skeleton own = make_character(Character::human).skeleton;
    const BuiltArmature& built = human_as(Profile::weightroom);
    CHECK(built.fingers == 10);
    REQUIRE(built.armature.skeleton.size() == own.size());
    for (JointId joint = 0; joint < own.size(); ++joint) {
        const Joint& made = built.armature.skeleton[joint];
        CAPTURE(made.name);
        CHECK(made.name == own[joint].name);
        CHECK(made.parent == own[joint].parent);
        const bool finger = made.name.find("_0") != std::string::npos && !made.name.starts_with("spine");
        CHECK(distance(made.head, own[joint].head) < (finger ? 0.015F : 0.035F));
    }
    CHECK(recognise_profile(own) == Profile::weightroom);
}

TEST_CASE("each profile is recognised, with or without an exporter's prefix and numbers") {
    const std::array<JointId, all_profiles.size()> sizes{52, 55, 68, 24, 71, 24};
    for (const Profile profile : all_profiles) {
        CAPTURE(name_of(profile));
        Skeleton skeleton = human_as(profile).armature.skeleton;
        CHECK(skeleton.size() == sizes[static_cast<std::size_t>(profile)]);
        CHECK(recognise_profile(skeleton) == profile);
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            skeleton.joints[joint].name = "Hero|rig_" + skeleton[joint].name + "_0" + std::to_string(joint);
        }
        CHECK(recognise_profile(skeleton) == profile);
        for (Joint& joint : skeleton.joints) {
            joint.parent.reset();
        }
        CHECK(!recognise_profile(skeleton));
    }
    CHECK(!recognise_profile(make_character(Character::hand).skeleton));
}

TEST_CASE("SMPL's joints come in the order of its pose parameters") {
    const Skeleton& skeleton = human_as(Profile::smpl).armature.skeleton;
    std::vector<int> parents;
    parents.reserve(skeleton.size());
    for (const Joint& joint : skeleton.joints) {
        parents.push_back(joint.parent ? *joint.parent : -1);
    }
    CHECK(parents ==
          std::vector{-1, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 12, 13, 14, 16, 17, 18, 19, 20, 21});
}

TEST_CASE("the anatomy knows every profile's limbs by name, and each side mirrors the other") {
    for (const Profile profile : all_profiles) {
        CAPTURE(name_of(profile));
        const Skeleton& skeleton = human_as(profile).armature.skeleton;
        const Markers limbs = limb_joints({human().mesh, skeleton, {}});
        CHECK(limbs.size() == 12);
        CHECK(std::ranges::all_of(
            limbs, [](const auto& limb) { return human().truth.at(limb.first) == limb.second; }));
        const Anatomy body = recognise_body(skeleton, bounds_of(human().mesh.positions));
        const auto twins = named_twins(skeleton);
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            CAPTURE(skeleton[joint].name);
            CHECK((body.parts[joint] != BodyPart::unknown) == skeleton[joint].deforms);
            const Vec3 twin = skeleton[twins[joint].value_or(joint)].head;
            CHECK((!skeleton[joint].deforms ||
                   distance({-twin.x, twin.y, twin.z}, skeleton[joint].head) < 1e-3F));
        }
    }
}

TEST_CASE("every hinge bends about its bone's X, elbows forward and knees back") {
    for (const Profile profile : all_profiles) {
        const Armature& armature = human_as(profile).armature;
        const Anatomy body = recognise_body(armature.skeleton, bounds_of(human().mesh.positions));
        for (JointId joint = 0; joint < armature.skeleton.size(); ++joint) {
            const Joint& own = armature.skeleton[joint];
            const BodyPart part = body.parts[joint];
            CAPTURE(own.name);
            const Affine frame = bone_frame(armature, joint);
            if (part == BodyPart::elbow || part == BodyPart::knee) {
                CHECK(dot(cross(frame.x, frame.y), {0, 0, part == BodyPart::elbow ? 1.0F : -1.0F}) > 0.9F);
            }
            if (part == BodyPart::elbow || part == BodyPart::knee || part == BodyPart::finger_middle) {
                CHECK(dot(frame.x, own.motion(Axis::bend).axis) > 0.999F);
            }
        }
    }
}

TEST_CASE("found fingers curl toward the palm, as the built-in human's own do") {
    const Skeleton own = make_character(Character::human).skeleton;
    const Skeleton& found = human_as(Profile::weightroom).armature.skeleton;
    for (const char* name : {"index_01.L", "ring_02.L", "pinky_03.R", "middle_02.R"}) {
        const JointId joint = find_joint(own, name);
        CHECK(dot(own[joint].motion(Axis::bend).axis, found[joint].motion(Axis::bend).axis) > 0.9F);
    }
}

TEST_CASE("mittens get no fingers, and neither does a hand when none are asked for") {
    const Mesh mesh = puppet(0.14F).mesh;
    const BuiltArmature mittens = built_on(mesh, markers_found(mesh), Profile::mixamo, true);
    const BuiltArmature plain = built_on(human().mesh, human().truth, Profile::mixamo, false);
    CHECK(mittens.fingers + plain.fingers == 0);
    CHECK(std::ranges::equal(mittens.armature.skeleton.joints, plain.armature.skeleton.joints, {},
                             &Joint::name, &Joint::name));
}

TEST_CASE("hips without markers are put in the thighs, and a missing wrist builds nothing") {
    Markers markers = human().truth;
    markers.erase(Marker::left_hip);
    markers.erase(Marker::right_hip);
    const Skeleton skeleton = built_on(human().mesh, markers, Profile::weightroom, false).armature.skeleton;
    CHECK(distance(skeleton[find_joint(skeleton, "thigh.R")].head, human().truth.at(Marker::right_hip)) <
          0.02F);
    markers.erase(Marker::left_wrist);
    CHECK_THROWS_WITH_AS(built_on(human().mesh, markers, Profile::ue, false), doctest::Contains("left wrist"),
                         InputError);
}

TEST_CASE("real files' profiles are recognised, and their fingers found" * doctest::skip(no_corpus())) {
    CHECK(recognise_profile(corpus_rig("makehuman_game.glb").skeleton) == Profile::ue);
    CHECK(!recognise_profile(corpus_rig("kaykit_knight.glb").skeleton));
    for (const auto& model :
         {std::pair("makehuman_body.obj", 10U), std::pair("m2m_human_female.glb", 10U),
          std::pair("m2m_mannequin_clips.glb", 10U), std::pair("kenney_zombie.obj", 0U)}) {
        const Mesh mesh = corpus_rig(model.first).mesh;
        CHECK(built_on(mesh, markers_found(mesh), Profile::weightroom, true).fingers == model.second);
    }
}

} // namespace
} // namespace weightroom::test::figures
