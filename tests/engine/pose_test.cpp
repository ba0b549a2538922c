#include "engine/pose.h"

#include <doctest/doctest.h>

#include "engine/camera.h"
#include "engine/error.h"
#include "tests/support/tube.h"

using namespace weightroom;

TEST_CASE("a turn carries the joints below it, and leaves the others") {
    const Skeleton skeleton = test::make_tube().skeleton;
    Pose pose;
    pose.set(1, Axis::bend, 90);
    pose.set(2, Axis::bend, 90);
    const auto matrices = skinning_matrices(skeleton, pose);
    CHECK(distance(transform_point(matrices[2], {1, 0, 0}), {-0.2F, 0.4F, 0}) < 1e-5F);
    CHECK(transform_point(matrices[4], {-1, 0, 0}) == Vec3{-1, 0, 0});
}

TEST_CASE("a pose brought back to zero is at rest") {
    Pose pose = pose_of({1, Axis::twist, 20});
    CHECK_FALSE(pose.at_rest());
    pose.set(1, Axis::twist, 0);
    CHECK(pose == Pose{});
}

TEST_CASE("a dragged limb points at the pointer, and stops at the end of its range") {
    const Skeleton skeleton = test::make_tube().skeleton;
    const auto drag_to = [&](float x, float y) {
        return reach_toward(skeleton, {}, 1, {0.6F, 0, 0}, {{x, y, 5}, {0, 0, -1}});
    };
    CHECK(drag_to(0.45F, 0.25F).degrees(1, Axis::bend) == doctest::Approx(45).epsilon(0.01));
    CHECK(drag_to(0.45F, 0.25F).degrees(1, Axis::swing) == 0);
    CHECK(drag_to(0.1F, 0.4F).degrees(1, Axis::bend) == 90);
}

TEST_CASE("joints are found by name or index, and stay distinct when their names are not") {
    Skeleton skeleton = test::make_tube().skeleton;
    CHECK(find_joint(skeleton, "lower.R") == 4);
    CHECK(find_joint(skeleton, "3") == 3);
    CHECK_THROWS_WITH_AS(find_joint(skeleton, "uper.L"),
                         "There is no joint \"uper.L\". Did you mean \"upper.L\"? Give a joint's name, or an "
                         "index from 0 to 4.",
                         InputError);
    for (Joint& joint : skeleton.joints) {
        joint.name = "Bone";
    }
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        CHECK(find_joint(skeleton, joint_key(skeleton, joint)) == joint);
    }
}

TEST_CASE("the ray through a projected point meets the mesh at that point") {
    const Mesh mesh = test::make_tube().mesh;
    const Camera camera{{0.1F, 0, 0}, 20, 30, 3};
    const Vec3 top{0.5F, test::tube_radius, 0};
    const auto hit = first_hit(mesh.positions, mesh.triangles,
                               ray_through(camera, project(camera, top, 1.5F).value(), 1.5F));
    REQUIRE(hit);
    CHECK(distance(hit->on(mesh.positions), top) < 1e-4F);
    CHECK(hit->nearest_vertex() == nearest_position(mesh.positions, top));
}
