#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "assets/characters/skins.h"
#include "engine/surface.h"
#include "tests/assets/generated.h"
#include "tests/assets/solids.h"

using namespace weightroom;
using namespace weightroom::test;

TEST_CASE("each skin is one closed surface with no handle, wound one way") {
    for (const Character character : test::whole_characters) {
        CAPTURE(name_of(character));
        const Mesh& mesh = generated(character).mesh;
        CHECK(closed_and_wound_one_way(mesh));
        CHECK(mesh.positions.size() + mesh.triangles.size() - triangles_by_edge(mesh).size() / 2 == 2);
        const Surface surface = weld(mesh);
        CHECK(surface.size() == mesh.positions.size());
        CHECK(*std::max_element(surface.part.begin(), surface.part.end()) == 0);
    }
}

TEST_CASE("the human has the height and volume of a lean man, and stands on the ground") {
    const Rig& human = generated(Character::human);
    const Bounds bounds = bounds_of(human.mesh.positions);
    CHECK(bounds.low.y == 0);
    CHECK(std::abs(bounds.high.y - 1.78F) < 0.01F);
    CHECK(litres_inside(human.mesh) > 65);
    CHECK(litres_inside(human.mesh) < 85);
    CHECK(human.mesh.positions.size() >= 10'000);
    CHECK(human.mesh.positions.size() <= 20'000);
}

TEST_CASE("the close-up hand is life size and upright") {
    const Rig& hand = generated(Character::hand);
    CHECK(std::abs(bounds_of(hand.mesh.positions).high.y - 0.195F) < 0.01F);
    CHECK(litres_inside(hand.mesh) > 0.4F);
    CHECK(litres_inside(hand.mesh) < 0.8F);
    CHECK(hand.mesh.positions.size() >= 5'000);
    CHECK(hand.mesh.positions.size() <= 12'000);
}

TEST_CASE("the human's vertices, normals and triangles are exact mirror images") {
    const Mesh& mesh = generated(Character::human).mesh;
    std::map<std::array<float, 3>, VertexId> at;
    for (VertexId vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Vec3 point = mesh.positions[vertex];
        at[{point.x, point.y, point.z}] = vertex;
    }
    REQUIRE(at.size() == mesh.positions.size());
    std::vector<VertexId> twin;
    for (const Vec3 point : mesh.positions) {
        REQUIRE(at.contains({-point.x, point.y, point.z}));
        twin.push_back(at.at({-point.x, point.y, point.z}));
        REQUIRE(mesh.normals[twin.back()] == test::mirrored(mesh.normals[twin.size() - 1]));
    }
    const auto by_edge = triangles_by_edge(mesh);
    for (const Triangle& triangle : mesh.triangles) {
        const Triangle image{twin[triangle[1]], twin[triangle[0]], twin[triangle[2]]};
        REQUIRE(std::is_permutation(image.begin(), image.end(), by_edge.at({image[0], image[1]}).begin()));
    }
}

TEST_CASE("stored normals agree with the whole surface, on the seam too") {
    for (const Character character : test::whole_characters) {
        const Mesh& mesh = generated(character).mesh;
        const std::vector<Vec3> expected = vertex_normals(mesh.positions, mesh.triangles);
        CHECK(std::equal(expected.begin(), expected.end(), mesh.normals.begin(), mesh.normals.end(),
                         [](Vec3 a, Vec3 b) { return distance(a, b) < 1e-3F; }));
    }
}

TEST_CASE("no skin passes through itself") {
    for (const Character character : test::whole_characters) {
        CAPTURE(name_of(character));
        CHECK(crossings(generated(character).mesh) == 0);
    }
    Mesh spiked = generated(Character::hand).mesh;
    spiked.positions[nearest_position(spiked.positions, {0, 0.05F, 0.02F})].z = -0.1F;
    CHECK(crossings(spiked) > 0);
}

TEST_CASE("no face is folded back on its neighbour") {
    for (const Character character : test::whole_characters) {
        const Mesh& mesh = generated(character).mesh;
        const auto by_edge = triangles_by_edge(mesh);
        for (const auto& entry : by_edge) {
            const Corners here = corners_of(mesh, entry.second);
            const Corners beyond = corners_of(mesh, by_edge.at({entry.first.second, entry.first.first}));
            if (!(dot(normal_of(here), normal_of(beyond)) > 0)) {
                FAIL_CHECK(name_of(character), " folds at ", here[0].x, " ", here[0].y, " ", here[0].z);
            }
        }
    }
}

TEST_CASE("the skin is fine enough to paint where the lessons happen") {
    // The side of the square that each vertex near the place has to itself.
    const auto spacing = [](Character character, Vec3 place, float radius) {
        const Surface surface = weld(generated(character).mesh);
        float area = 0;
        float count = 0;
        for (PointId point = 0; point < surface.size(); ++point) {
            if (distance(surface.points[point], place) < radius) {
                area += surface.areas[point];
                ++count;
            }
        }
        return std::sqrt(area / count);
    };
    const auto head_of = [](Character character, std::string_view name) {
        const Skeleton& skeleton = generated(character).skeleton;
        return skeleton[find_joint(skeleton, name)].head;
    };
    const Vec3 shoulder = head_of(Character::human, "upperarm.L");
    CHECK(spacing(Character::human, shoulder, 0.1F) < 0.013F);
    CHECK(spacing(Character::human, shoulder - Vec3{0.03F, 0.2F, 0}, 0.08F) < 0.013F);
    for (const auto* name : {"index_02.L", "middle_02.L", "ring_02.L"}) {
        CHECK(spacing(Character::hand, head_of(Character::hand, name), 0.015F) < 0.003F);
    }
}

TEST_CASE("the skins come out the same each time that they are built") {
    const Mesh human = modelling::mesh_of(modelling::human_cage());
    CHECK((human.positions == generated(Character::human).mesh.positions));
    CHECK((human.triangles == generated(Character::human).mesh.triangles));
    const Mesh hand = modelling::hand_skin();
    CHECK((hand.positions == generated(Character::hand).mesh.positions));
    CHECK((hand.triangles == generated(Character::hand).mesh.triangles));
}

TEST_CASE(
    "each character is found by its name, and has a normal and an empty row of weights for each vertex") {
    for (const Character character : all_characters) {
        CHECK(builtin_character("builtin:" + std::string(name_of(character))) == character);
        const Rig& rig = generated(character);
        CHECK(rig.mesh.normals.size() == rig.mesh.positions.size());
        CHECK((rig.weights == Weights(rig.mesh.positions.size())));
    }
}

TEST_CASE("the tube stands on the origin, with a ring of 16 at its middle joint") {
    const Rig& tube = generated(Character::tube);
    const std::vector<Vec3>& points = tube.mesh.positions;
    CHECK(bounds_of(points).low == Vec3{-0.1F, 0, -0.1F});
    CHECK(bounds_of(points).high == Vec3{0.1F, 1, 0.1F});
    CHECK(tube.skeleton[find_joint(tube.skeleton, "upper")].head == Vec3{0, 0.5F, 0});
    CHECK(std::count_if(points.begin(), points.end(), [](Vec3 point) { return point.y == 0.5F; }) == 16);
    CHECK(points.at(176) == Vec3{0, 0.5F, 0.1F});
    CHECK(points.at(180) == Vec3{0.1F, 0.5F, 0});
    for (const Vec3 point : points) {
        REQUIRE(std::count(points.begin(), points.end(), test::mirrored(point)) == 1);
    }
    // A true capsule holds 29.3 litres, and a ring of 16 has 97 % of its circle's area.
    CHECK(litres_inside(tube.mesh) == doctest::Approx(29.3 * 0.97).epsilon(0.01));
}
