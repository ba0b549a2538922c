#include "engine/shapes/blend_shape.h"

#include <doctest/doctest.h>

#include "assets/characters/characters.h"
#include "engine/turns.h"
#include "tests/engine/io/document.h"

namespace weightroom::test {
namespace {

TEST_CASE("a file's morph targets of one name are one shape, and nameless or repeated ones are told apart") {
    Document file = strip_document();
    std::vector<float> lift(18);
    lift[3 * 4 + 2] = 0.25F;
    const Json target{{"POSITION", file.add("VEC3", lift)}};
    file.primitive()["targets"] = {target, target, target};
    Json& mesh = file.json["meshes"][0];
    mesh["primitives"].push_back(Json(file.primitive()));
    mesh["extras"]["targetNames"] = {"Puff", "Puff", 7};
    mesh["weights"] = {0.5, 0, 0};
    file.json["nodes"][2]["name"] = "Strip";
    const BlendShapes shapes = file_shapes(file.read());
    REQUIRE(shapes.size() == 3);
    CHECK(shapes[0]->name == "Puff");
    CHECK(shapes[1]->name == "Puff (2)");
    CHECK(shapes[2]->name == "Strip shape 3");
    CHECK(shapes[0]->vertices == std::vector<VertexId>{4, 10});
    CHECK(shapes[0]->offsets.back() == Vec3{0, 0, 0.25F});
    CHECK(shapes[0]->usual_amount == 0.5F);
    CHECK(shapes[0]->from_file);
}

TEST_CASE("every joint's angles are read back from its matrices, whatever the joints above it do") {
    const Skeleton skeleton = make_character(Character::human).skeleton;
    for (const auto& shares :
         {std::array{1.0F, 0.0F, 0.0F}, std::array{0.0F, 1.0F, 0.0F}, std::array{0.0F, 0.0F, 1.0F},
          std::array{1.0F, 0.5F, -0.9F}, std::array{0.4F, -0.8F, 0.7F}, std::array{-0.6F, 0.9F, 0.3F}}) {
        Pose pose;
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            for (const Axis axis : all_axes) {
                const Motion& range = skeleton[joint].motion(axis);
                const float share = shares[static_cast<std::size_t>(axis)];
                pose.set(joint, axis, std::abs(share) * (share < 0 ? range.min_degrees : range.max_degrees));
            }
        }
        const std::vector<Affine> matrices = skinning_matrices(skeleton, pose);
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            for (const Axis axis : all_axes) {
                INFO(skeleton[joint].name, " ", name_of(axis), " ", shares[0]);
                CHECK(std::abs(measured_degrees(skeleton, matrices, joint, axis) -
                               pose.degrees(joint, axis)) < 0.1F);
            }
        }
    }
}

TEST_CASE("a bend is read smoothly through 90 degrees when the limb is a little out of its plane") {
    const Skeleton skeleton = make_character(Character::human).skeleton;
    for (const auto* name : {"forearm.L", "thigh.R"}) {
        const JointId joint = find_joint(skeleton, name);
        const Joint& limb = skeleton[joint];
        const Vec3 hinge = limb.motion(Axis::bend).axis;
        const Quat wobble = turn_about(normalized(cross(hinge, limb.motion(Axis::twist).axis)), 4);
        for (int step = 60; step <= 110; ++step) {
            const auto degrees = static_cast<float>(step);
            std::vector<Affine> matrices(skeleton.size());
            matrices[joint] = turn_at(limb.head, turn_about(hinge, degrees) * wobble);
            INFO(name, " ", degrees);
            CHECK(std::abs(measured_degrees(skeleton, matrices, joint, Axis::bend) - degrees) < 3);
        }
    }
}

TEST_CASE(
    "a slider sets its shape, and a corrective follows its joint from rest to its angle and no further") {
    const Skeleton skeleton = make_character(Character::tube).skeleton;
    const BlendShapes shapes{std::make_shared<const BlendShape>(BlendShape{"Puff", {1}, {{0, 2, 0}}}),
                             std::make_shared<const BlendShape>(BlendShape{
                                 "Fold", {0, 1}, {{4, 0, 0}, {4, 0, 0}}, Turn{1, Axis::bend, -80}})};
    for (const auto& [degrees, amount] :
         {std::pair(30.0F, 0.0F), std::pair(-20.0F, 0.25F), std::pair(-120.0F, 1.0F)}) {
        const auto amounts = shape_amounts(shapes, {{"Puff", 0.5F}, {"Fold", 0.9F}}, skeleton,
                                           skinning_matrices(skeleton, pose_of({1, Axis::bend, degrees})));
        std::vector<Vec3> places(2);
        apply_shapes(shapes, amounts, places);
        CHECK(distance(places[0], {4 * amount, 0, 0}) < 1e-3F);
        CHECK(distance(places[1], {4 * amount, 1, 0}) < 1e-3F);
    }
}

} // namespace
} // namespace weightroom::test
