// Twist joints, and the measures of shape that judge them, on a tube whose answers can be worked out by hand.

#include "engine/rig/twist.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/diagnose/shape.h"
#include "engine/skin/reference.h"

namespace weightroom::test {
namespace {

constexpr JointId lower = 0;
constexpr JointId upper = 1;

/// The weight passes evenly from lower to upper between the heights 0.3 and 0.7.
Weights ramp_over(const Mesh& mesh) {
    Weights weights(mesh.positions.size());
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        const float share = std::clamp((mesh.positions[vertex].y - 0.3F) / 0.4F, 0.0F, 1.0F);
        set_weight(weights[vertex], lower, 1 - share);
        set_weight(weights[vertex], upper, share);
    }
    return weights;
}

Body tube_with(int twist_joints) {
    Rig rig = make_character(Character::tube);
    add_twist_joints(rig.skeleton, upper, twist_joints);
    Task task;
    return make_body(rig.mesh, rig.skeleton, task);
}

std::vector<Vec3> posed(const Body& body, const Weights& weights, const Pose& pose,
                        SkinMethod method = SkinMethod::linear) {
    return skin_reference(body.mesh, weights, skinning_matrices(body.skeleton, pose), method,
                          WeightUse::normalized)
        .positions;
}

} // namespace

TEST_CASE(
    "a twisted tube keeps the cosine of half the twist as its girth, and all of it when it only leans") {
    const Body body = tube_with(0);
    const Weights weights = ramp_over(body.mesh);
    for (const float degrees : {0.0F, 60.0F, 120.0F, -170.0F}) {
        CHECK(girth_kept(body, upper, posed(body, weights, pose_of({upper, Axis::twist, degrees}))) ==
              doctest::Approx(std::cos(to_radians(degrees) / 2)).epsilon(0.002));
    }
    CHECK(girth_kept(body, upper, posed(body, weights, pose_of({lower, Axis::bend, 40}))) ==
          doctest::Approx(1).epsilon(0.001));
}

TEST_CASE("a tube that is swollen by a tenth has a bulge of a tenth") {
    const Body body = tube_with(0);
    std::vector<Vec3> swollen = body.mesh.positions;
    for (Vec3& place : swollen) {
        place = {place.x * 1.1F, place.y, place.z * 1.1F};
    }
    CHECK(bulge_at(body, upper, skinning_matrices(body.skeleton, {}), swollen) == doctest::Approx(0.1));
}

TEST_CASE("a loose piece has no stretch when it turns, and its growth when it grows") {
    Mesh mesh = make_character(Character::tube).mesh;
    const auto first = static_cast<VertexId>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {{1, 0, 0}, {1.1F, 0, 0}, {1, 0.1F, 0}});
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.normals = vertex_normals(mesh.positions, mesh.triangles);
    const Surface surface = weld(mesh);
    for (const float scale : {1.0F, 1.25F}) {
        std::vector<Vec3> moved = mesh.positions;
        for (VertexId vertex = first; vertex < moved.size(); ++vertex) {
            moved[vertex] = rotate(turn_about({0, 1, 0}, 50), moved[vertex]) * scale;
        }
        const std::vector<float> stretches = piece_stretches(surface, moved);
        REQUIRE(stretches.size() == 1);
        CHECK(stretches[0] == doctest::Approx(scale - 1).epsilon(0.001));
    }
}

TEST_CASE("twist joints share out a twist by their place on the bone, and change no other pose") {
    const Body body = tube_with(3);
    const std::vector<JointId> joints = twist_joints_of(body.skeleton, upper);
    REQUIRE(joints.size() == 3);
    CHECK(body.skeleton[joints[1]].head.y == doctest::Approx(0.3));
    const Weights whole = ramp_over(body.mesh);
    Weights split = whole;
    split_along_twist(split, body.mesh, body.skeleton, upper);
    const VertexId halfway = nearest_position(body.mesh.positions, {0, 0.25F, 0.1F});
    CHECK(weight_of(split[halfway], joints[0]) == doctest::Approx(0.5));
    CHECK(weight_of(split[halfway], joints[1]) == doctest::Approx(0.5));

    Pose twist = pose_of({upper, Axis::twist, 160});
    drive_twist(twist, body.skeleton, upper);
    CHECK(twist.degrees(joints[0], Axis::twist) == 40);
    CHECK(twist.degrees(joints[2], Axis::twist) == 120);

    const Pose bend = pose_of({upper, Axis::bend, 90});
    CHECK(largest_error({posed(body, whole, bend)}, {posed(body, split, bend)}).position < 1e-5F);
}

} // namespace weightroom::test
