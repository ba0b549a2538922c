// What the automatic bind does with clothes, props and a human's trunk.

#include <doctest/doctest.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "tests/engine/bind/shapes.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

/// The weights that a piece gets when the tube wears it. The tube's own must not change.
Weights worn_by_tube(const Mesh& piece) {
    Rig rig = make_tube();
    const Weights bare = bound(rig, BindMethod::automatic);
    append(rig.mesh, piece);
    Weights weights = bound(rig, BindMethod::automatic);
    REQUIRE(weights.size() == bare.size() + piece.positions.size());
    CHECK(greatest_difference(bare, weights) < 0.002F);
    Weights worn;
    std::copy(std::next(weights.begin(), std::ssize(bare)), weights.end(), std::back_inserter(worn));
    return worn;
}

bool all_on(const Weights& weights, JointId joint) {
    return std::ranges::all_of(weights, [&](const Influences& row) { return row == Influences{{joint, 1}}; });
}

/// Two layers joined at both hems.
Mesh padded_sleeve(float from, float to) {
    Mesh mesh = pipe({{{from, 0, 0}, 0.12F}, {{to, 0, 0}, 0.12F}}, 24);
    Mesh lining = pipe({{{from, 0, 0}, 0.11F}, {{to, 0, 0}, 0.11F}}, 24);
    for (Triangle& triangle : lining.triangles) {
        std::swap(triangle[0], triangle[1]);
    }
    const auto layer = static_cast<VertexId>(mesh.positions.size());
    append(mesh, lining);
    for (const VertexId hem : {0U, layer - pipe_sides}) {
        for (VertexId side = 0; side < pipe_sides; ++side) {
            const VertexId a = hem + side;
            const VertexId b = hem + (side + 1) % pipe_sides;
            mesh.triangles.insert(mesh.triangles.end(), {{a, b, b + layer}, {a, b + layer, a + layer}});
        }
    }
    return mesh;
}

TEST_CASE("a solid piece follows a single joint") {
    // A plate that reaches over the elbow, a sword held across the forearm, a bracer, and a badge on the
    // middle.
    CHECK(all_on(worn_by_tube(box({0.35F, 0.11F, -0.08F}, {0.68F, 0.13F, 0.08F})), 1));
    CHECK(all_on(worn_by_tube(pipe({{{0.85F, -0.2F, 0}, 0.002F},
                                    {{0.8F, 0.11F, 0}, 0.02F},
                                    {{0.3F, 0.7F, 0}, 0.03F},
                                    {{0.1F, 0.9F, 0}, 0.002F}},
                                   8)),
                 2));
    CHECK(all_on(worn_by_tube(padded_sleeve(0.6F, 0.9F)), 2));
    CHECK(all_on(worn_by_tube(box({-0.05F, 0.1F, -0.05F}, {0.05F, 0.11F, 0.05F})), 0));
}

TEST_CASE("a sleeve follows the arm inside it, whether it is one layer or padded") {
    const Rig tube = make_tube();
    const Weights skin = bound(tube, BindMethod::automatic);
    for (const Mesh& sleeve :
         {pipe({{{0.3F, 0, 0}, 0.12F}, {{0.9F, 0, 0}, 0.12F}}, 24), padded_sleeve(0.3F, 0.9F)}) {
        Weights under;
        for (const Vec3 place : sleeve.positions) {
            under.push_back(skin[nearest_position(tube.mesh.positions, place)]);
        }
        CHECK(greatest_difference(under, worn_by_tube(sleeve)) < 0.05F);
    }
}

TEST_CASE("parts that meet rim to rim get the same weights there") {
    Rig rig = make_tube();
    rig.mesh = pipe({{{0.2F, 0, 0}, 0.1F}, {{0.62F, 0, 0}, 0.1F}}, 14);
    const std::size_t first = rig.mesh.positions.size();
    append(rig.mesh, pipe({{{0.62001F, 0, 0}, 0.1F}, {{1, 0, 0}, 0.1F}}, 14));
    const Weights weights = bound(rig, BindMethod::automatic);
    CHECK(weights[first].size() == 2);
    CHECK(difference(weights[first], weights[first - pipe_sides]) < sum_tolerance);
}

TEST_CASE("a thigh leaves the belly alone, and the head keeps its chin") {
    const Rig human = make_character(Character::human);
    const Weights weights = bound(human, BindMethod::automatic);
    const std::vector<Vec3>& at = human.mesh.positions;
    const JointId thigh = find_joint(human.skeleton, "thigh.L");
    const float hip = human.skeleton[thigh].head.y;
    CHECK(most_weight(weights, thigh, [&](VertexId vertex) {
              return at[vertex].y > hip + 0.1F && std::abs(at[vertex].x) < 0.08F && at[vertex].z > 0;
          }) < 0.05F);
    const Joint& neck = human.skeleton[find_joint(human.skeleton, "neck")];
    CHECK(most_weight(weights, find_joint(human.skeleton, "neck"), [&](VertexId vertex) {
              return at[vertex].y > neck.head.y + 0.03F && at[vertex].z > neck.head.z + 0.1F;
          }) < 0.1F);
}

} // namespace
} // namespace weightroom::test
