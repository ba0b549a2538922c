#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "assets/characters/skins.h"
#include "engine/disjoint_sets.h"
#include "engine/surface.h"
#include "tests/assets/generated.h"

using namespace weightroom;
using test::generated;

namespace {

using Edge = std::pair<VertexId, VertexId>;
using Corners = std::array<Vec3, 3>;

Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
    return {mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]};
}

/// Twice the area long.
Vec3 normal_of(const Corners& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// The triangle to the left of each directed edge.
std::map<Edge, Triangle> triangles_by_edge(const Mesh& mesh) {
    std::map<Edge, Triangle> by_edge;
    for (const Triangle& triangle : mesh.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            by_edge[{triangle[corner], triangle[(corner + 1) % 3]}] = triangle;
        }
    }
    return by_edge;
}

float litres_inside(const Mesh& mesh) {
    float sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        sum += dot(mesh.positions[triangle[0]], normal_of(corners_of(mesh, triangle)));
    }
    return sum / 6 * 1000;
}

bool an_edge_pierces(const Corners& edges, const Corners& face) {
    const Vec3 normal = normalized(normal_of(face));
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 from = edges[corner];
        const Vec3 to = edges[(corner + 1) % 3];
        const float above = dot(from - face[0], normal);
        const float below = dot(to - face[0], normal);
        if (above * below < 0) {
            const Vec3 at = lerp(from, to, above / (above - below));
            const auto inside = [&](int a, int b) {
                return dot(normal_of({face[a], face[b], at}), normal) > 0;
            };
            if (inside(0, 1) && inside(1, 2) && inside(2, 0)) {
                return true;
            }
        }
    }
    return false;
}

/// Pairs of triangles that share no vertex and pass through each other, by a sweep up the mesh.
int crossings(const Mesh& mesh) {
    std::vector<std::pair<Bounds, Triangle>> boxed;
    boxed.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        boxed.emplace_back(bounds_of(corners_of(mesh, triangle)), triangle);
    }
    std::sort(boxed.begin(), boxed.end(),
              [](const auto& a, const auto& b) { return a.first.low.y < b.first.low.y; });
    int count = 0;
    for (auto a = boxed.begin(); a != boxed.end(); ++a) {
        for (auto b = a + 1; b != boxed.end() && b->first.low.y <= a->first.high.y; ++b) {
            if (b->first.low.x <= a->first.high.x && a->first.low.x <= b->first.high.x &&
                std::find_first_of(a->second.begin(), a->second.end(), b->second.begin(), b->second.end()) ==
                    a->second.end()) {
                const Corners first = corners_of(mesh, a->second);
                const Corners second = corners_of(mesh, b->second);
                count += an_edge_pierces(first, second) || an_edge_pierces(second, first) ? 1 : 0;
            }
        }
    }
    return count;
}

} // namespace

TEST_CASE("each skin is one closed surface with no handle, wound one way") {
    for (const Character character : test::whole_characters) {
        CAPTURE(name_of(character));
        const Mesh& mesh = generated(character).mesh;
        const auto by_edge = triangles_by_edge(mesh);
        CHECK(by_edge.size() == 3 * mesh.triangles.size());
        CHECK(std::all_of(by_edge.begin(), by_edge.end(), [&](const auto& entry) {
            return by_edge.contains({entry.first.second, entry.first.first});
        }));
        CHECK(mesh.positions.size() + mesh.triangles.size() - by_edge.size() / 2 == 2);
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
    CHECK(std::count(points.begin(), points.end(), Vec3{0, 0.5F, 0.1F}) == 1);
    CHECK(std::count(points.begin(), points.end(), Vec3{0.1F, 0.5F, 0}) == 1);
    for (const Vec3 point : points) {
        REQUIRE(std::count(points.begin(), points.end(), test::mirrored(point)) == 1);
    }
    // A true capsule holds 29.3 litres, and a ring of 16 has 97 % of its circle's area.
    CHECK(litres_inside(tube.mesh) == doctest::Approx(29.3 * 0.97).epsilon(0.01));
}

TEST_CASE("the seamed human welds back into the human") {
    const Mesh& human = generated(Character::human).mesh;
    const Mesh& seamed = generated(Character::seamed).mesh;
    const Surface welded = weld(seamed);
    REQUIRE((welded.points == human.positions));
    CHECK((welded.triangles == weld(human).triangles));
    for (VertexId vertex = 0; vertex < seamed.positions.size(); ++vertex) {
        REQUIRE(seamed.positions[vertex] == human.positions[welded.point_of[vertex]]);
        REQUIRE(seamed.normals[vertex] == human.normals[welded.point_of[vertex]]);
    }
}

TEST_CASE("the seams cut the human into nine panels, alike on both sides, and unroll each arm") {
    const Mesh& mesh = generated(Character::seamed).mesh;
    DisjointSets islands(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        islands.join(triangle[0], triangle[1]);
        islands.join(triangle[0], triangle[2]);
    }
    const std::vector<std::uint32_t> panel = islands.numbered();
    const auto panel_at = [&](Vec3 place) { return panel[nearest_position(mesh.positions, place)]; };
    std::set<std::uint32_t> named{panel_at({0, 1.7F, 0}), panel_at({0, 1.3F, 0}), panel_at({0, 1, 0})};
    const Vec3 elbow{0.37F, 1.19F, 0};
    for (const Vec3 limb : {elbow, Vec3{0.6F, 0.85F, 0.1F}, Vec3{0.11F, 0.5F, 0}}) {
        named.insert({panel_at(limb), panel_at(test::mirrored(limb))});
    }
    CHECK(named.size() == 9);
    CHECK(*std::max_element(panel.begin(), panel.end()) == 8);

    std::map<std::array<float, 3>, int> left_less_right;
    for (const Vec3 point : mesh.positions) {
        left_less_right[{std::abs(point.x), point.y, point.z}] +=
            (point.x > 0 ? 1 : 0) - (point.x < 0 ? 1 : 0);
    }
    CHECK(std::all_of(left_less_right.begin(), left_less_right.end(),
                      [](const auto& entry) { return entry.second == 0; }));

    // Vertices - edges + faces is 1 for a flat sheet, where a sleeve has 0.
    const std::uint32_t arm = panel_at(elbow);
    std::set<Edge> edges;
    std::ptrdiff_t faces = 0;
    for (const Triangle& triangle : mesh.triangles) {
        if (panel[triangle[0]] == arm) {
            ++faces;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                edges.insert(std::minmax(triangle[corner], triangle[(corner + 1) % 3]));
            }
        }
    }
    CHECK(std::count(panel.begin(), panel.end(), arm) - std::ssize(edges) + faces == 1);
}
