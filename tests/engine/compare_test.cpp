#include "engine/diagnose/compare.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/spaces.h"
#include "tests/support/tube.h"

using namespace weightroom;
using doctest::Approx;

namespace {

Rig with_joints_reversed(Rig rig) {
    const auto flipped = [&](JointId joint) { return static_cast<JointId>(rig.skeleton.size() - 1 - joint); };
    std::reverse(rig.skeleton.joints.begin(), rig.skeleton.joints.end());
    for (Joint& joint : rig.skeleton.joints) {
        joint.parent = joint.parent ? std::optional(flipped(*joint.parent)) : std::nullopt;
    }
    for (Influences& row : rig.weights) {
        std::reverse(row.begin(), row.end());
        for (Influence& influence : row) {
            influence.joint = flipped(influence.joint);
        }
    }
    return rig;
}

} // namespace

TEST_CASE("mean L1 counts each vertex by its area") {
    // Triangles of area 0.5 and 4.5.
    const Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 0, 1}, {0, 3, 1}},
                    .triangles = {{0, 1, 2}, {3, 4, 5}}};
    const Weights a(6, {{0, 1}});
    Weights b = a;
    b[0] = {{1, 1}};
    b[3] = {{0, 0.75F}, {2, 0.25F}};
    const Comparison comparison = compare_weights(mesh, a, b);
    CHECK(comparison.mean_l1 == Approx(2 * 0.1 / 3 + 0.5 * 0.9 / 3));
    CHECK(comparison.max_l1 == 2);
    CHECK(comparison.joint_l1[2] == Approx(0.25 * 0.9 / 3));
}

TEST_CASE("two files of one rig compare as equal, whatever their seams, units and order of joints") {
    Rig tube = test::make_weighted_tube(21, 8);
    Rig other = test::as_soup(with_joints_reversed(tube));
    other.mesh = transformed(other.mesh, compose({34, 0, 5}, {}, {100, 100, 100}));
    CHECK(compare_rigs(tube, other).max_l1 == 0);
    CHECK(compare_rigs(other, tube).max_l1 == 0);
}

TEST_CASE("joints that share a name, or share none, pair up in order") {
    Rig tube = test::make_weighted_tube(21, 8);
    Rig renamed = tube;
    for (Joint& joint : renamed.skeleton.joints) {
        joint.name = "Bone";
    }
    CHECK(compare_rigs(tube, renamed).max_l1 == 0);
    Rig copy = renamed;
    copy.weights[0] = {{0, 1}};
    CHECK(compare_rigs(renamed, copy).max_l1 == 2);
}

TEST_CASE("weight on a joint that only one rig has is all difference") {
    Rig tube = test::make_weighted_tube(21, 8);
    Rig other = tube;
    other.skeleton.joints[2].name = "paw";
    CHECK(compare_rigs(tube, other).max_l1 == 2);
    CHECK(tube.skeleton.joints.back().name == "paw");
}

TEST_CASE("another shape cannot be compared") {
    Rig tube = test::make_weighted_tube(21, 8);
    CHECK_THROWS_WITH_AS(compare_rigs(tube, test::make_tube(12, 5)), doctest::Contains("not one mesh"),
                         InputError);
}
