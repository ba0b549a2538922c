#include <doctest/doctest.h>
#include <fmt/core.h>

#include "engine/error.h"
#include "engine/motion/cleanup.h"
#include "tests/engine/motion/measures.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

Performance performance_of(std::string_view text, std::string_view name = "motion.bvh") {
    const TempDir folder;
    write_text(folder / std::string(name), text);
    return read_performance(folder / std::string(name));
}

std::string pointer_bvh(std::string_view order, std::string_view frames) {
    return fmt::format(
        "HIERARCHY\nROOT base\n{{\n OFFSET 0 0 0\n CHANNELS 6 Xposition Yposition Zposition {}\n"
        " JOINT tip\n {{\n  OFFSET 0 2 0\n  CHANNELS 0\n  End Site\n  {{\n   OFFSET 0 1 0\n  }}\n }}\n}}\n"
        "MOTION\nFrames: 2\nFrame Time: 0.04\n{}",
        order, frames);
}

std::string usual_bvh() {
    return pointer_bvh("Zrotation Xrotation Yrotation", "0 0 0 0 0 0\n1 0 0 90 90 0\n");
}

std::string with_each(std::string text, std::string_view old, std::string_view fresh) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

Vec3 last_tip(const Performance& read) {
    return head_in(read.take, read.skeleton, "tip", 1);
}

/// A stick figure in a T pose, after `space`, which then stands for 10 frames at 120 a second with its arms
/// down.
std::string figure_bvh(const Affine& space, bool calibration) {
    const auto numbers = [&](Vec3 way) {
        const Vec3 moved = transform_direction(space, way);
        return fmt::format("{} {} {}", moved.x, moved.y, moved.z);
    };
    const auto run = [&](std::string_view side, const std::vector<std::pair<std::string, Vec3>>& joints) {
        std::string text;
        for (const auto& [name, offset] : joints) {
            text += fmt::format("JOINT {}{}\n{{ OFFSET {}\nCHANNELS 3 Xrotation Yrotation Zrotation\n", side,
                                name, numbers({side == "Right" ? -offset.x : offset.x, offset.y, offset.z}));
        }
        return text + std::string(joints.size(), '}') + "\n";
    };
    std::string text = "HIERARCHY\nROOT Hips\n{ OFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n";
    for (const std::string_view side : {"Left", "Right"}) {
        text += run(side, {{"Arm", {2, 5, 0}}, {"ForeArm", {3, 0, 0}}, {"Hand", {3, 0, 0}}});
        text +=
            run(side, {{"UpLeg", {1, 0, 0}}, {"Leg", {0, -4, 0}}, {"Foot", {0, -4, 0}}, {"Toe", {0, -1, 2}}});
    }
    text += "}\nMOTION\nFrames: 10\nFrame Time: 0.008333\n";
    const Vec3 front = normalized(transform_direction(space, {0, 0, 1}));
    for (int frame = 0; frame < 10; ++frame) {
        text += numbers({30, 9, 40});
        for (const float sign : {-1.0F, 1.0F}) {
            const Vec3 turn = front * (calibration && frame == 0 ? 0 : 90 * sign);
            text +=
                fmt::format(" {} {} {}", turn.x, turn.y, turn.z) + with_each(std::string(18, '0'), "0", " 0");
        }
        text += "\n";
    }
    return text;
}

TEST_CASE("a BVH joint's turns apply in the order of its channels") {
    // The last listed acts first. About X, then Z: Y goes to Z and stays. About Z, then X: Y goes to -X and
    // stays.
    CHECK(distance(last_tip(performance_of(usual_bvh())), {1, 0, 2}) < 1e-5F);
    const Performance other =
        performance_of(pointer_bvh("Xrotation Zrotation Yrotation", "0 0 0 0 0 0\n1 0 0 90 90 0\n"));
    CHECK(distance(last_tip(other), {-1, 0, 0}) < 1e-5F);
    CHECK(other.take.frames_per_second == doctest::Approx(25));
    CHECK(other.take.name == "motion");
}

TEST_CASE("a BVH file reads the same however it was saved") {
    for (const std::string& text :
         {"\xEF\xBB\xBF" + with_each(usual_bvh(), "\n", "\r\n"), with_each(usual_bvh(), " ", "\t"),
          with_each(usual_bvh(), "\n{", "{"), with_each(usual_bvh(), ": ", ":"),
          with_each(usual_bvh(), ":", " :"), with_each(usual_bvh(), "rotation", "ROTATION"),
          "\n# exported\n" + usual_bvh() + "\n\n"}) {
        CAPTURE(text);
        CHECK(distance(last_tip(performance_of(text)), {1, 0, 2}) < 1e-5F);
    }
}

TEST_CASE("a damaged BVH file is refused, with the line") {
    const auto refused = [](const std::string& text, const char* words) {
        CHECK_THROWS_WITH_AS(performance_of(text), doctest::Contains(words), InputError);
    };
    refused(with_each(usual_bvh(), "0 2 0", "0 2,5 0"), "line 8 has \"2,5\"");
    refused(with_each(usual_bvh(), "Xrotation", "Wrotation"), "line 5");
    refused(with_each(usual_bvh(), "90 90", "nan 90"), "line 20");
    refused(with_each(usual_bvh(), "0 0 0 0 0 0", "0 0 0 0 0"), "each of the 6 channels");
    refused(with_each(usual_bvh(), "Frames: 2", "Frames: 3"), "2 of its 3 frames");
    refused(with_each(usual_bvh(), "0.04", "0"), "lasts 0 seconds");
    const std::string whole = usual_bvh();
    for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
        refused(whole.substr(0, size), "motion.bvh");
    }
}

TEST_CASE("a capture stands up, faces front and starts at home, whatever its axes and units") {
    for (const Affine& space :
         {Affine{}, Affine{{50, 0, 0}, {0, 0, 50}, {0, -50, 0}}, Affine{.x = {-1, 0, 0}, .z = {0, 0, -1}},
          Affine{.x = {0, 0, 1}, .z = {-1, 0, 0}}}) {
        const Performance read = performance_of(figure_bvh(space, false));
        const float unit = length(space.x);
        CHECK(distance(way_in(read.take, read.skeleton, "LeftArm", "LeftHand", 0) / unit, {0, -6, 0}) <
              1e-3F);
        CHECK(distance(head_in(read.take, read.skeleton, "LeftToe", 0) / unit, {1, -9, 2}) < 1e-3F);
        CHECK(read.take.frames.size() == 5);
        CHECK(read.take.frames_per_second == doctest::Approx(60).epsilon(0.001));
    }
}

TEST_CASE("a calibration frame is not played") {
    const Performance read = performance_of(figure_bvh({}, true));
    CHECK(distance(way_in(read.take, read.skeleton, "LeftArm", "LeftHand", 0), {0, -6, 0}) < 1e-3F);
}

TEST_CASE("a skeleton that is a body only in its frames rests in the first of them") {
    const Performance sound = stress_performance(StressClip::squat);
    Performance folded = sound;
    // Its legs rest along its spine, as in files whose every bone lies along one axis.
    const Affine fold =
        turn_at(sound.skeleton[find_joint(sound.skeleton, "LeftUpLeg")].head, turn_about({1, 0, 0}, 180));
    for (JointId index = 0; index < folded.skeleton.size(); ++index) {
        if (Joint& joint = folded.skeleton.joints[index]; joint.head.y < sound.skeleton[0].head.y) {
            joint.head = transform_point(fold, joint.head);
            joint.tips = {transform_point(fold, joint.tips.front())};
            for (std::vector<Affine>& frame : folded.take.frames) {
                frame[index] = frame[index] * fold;
            }
        }
    }
    const Rig human = make_character(Character::human);
    const Take got = put_on(motion::cleaned_up(folded, false), human);
    const Take wanted = put_on(sound, human);
    for (const std::string_view name : {"toe.L", "shin.R", "hand.R", "head"}) {
        CHECK(distance(head_in(got, human.skeleton, name, 45), head_in(wanted, human.skeleton, name, 45)) <
              0.02F);
    }
}

TEST_CASE("a glTF file with no mesh and no skin gives its first clip that moves") {
    // The times 0 and 1; the places (0, 0, 0) twice; and (1, 0, 0), which follows the second of those.
    const std::string gltf = R"({"asset": {"version": "2.0"},
      "nodes": [{"name": "base", "children": [1]}, {"name": "tip", "translation": [0, 2, 0]}, {"name": "lamp"}],
      "buffers": [{"byteLength": 44, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAA="}],
      "bufferViews": [{"buffer": 0, "byteLength": 44}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                    {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 20, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "animations": [
        {"name": "still", "samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "slide", "samplers": [{"input": 0, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})";
    const TempDir folder;
    write_text(folder / "clips.gltf", gltf);
    CHECK(performances_in(folder / "clips.gltf") == std::vector<std::string>{"still", "slide"});
    const Performance read = read_performance(folder / "clips.gltf");
    CHECK(read.take.name == "slide");
    CHECK(read.skeleton.size() == 2);
    CHECK(distance(head_in(read.take, read.skeleton, "tip", 15), {0.5F, 2, 0}) < 1e-5F);
    CHECK_THROWS_WITH_AS(read_performance(folder / "clips.gltf", "run"), doctest::Contains("clips.gltf"),
                         InputError);
}

} // namespace
} // namespace weightroom::test
