// The human, cut into panels and dressed in armour.

#include <doctest/doctest.h>

#include <set>

#include "engine/disjoint_sets.h"
#include "engine/nearest.h"
#include "engine/rig/triangle_tree.h"
#include "engine/surface.h"
#include "tests/assets/generated.h"
#include "tests/assets/solids.h"

using namespace weightroom;
using namespace weightroom::test;

namespace {

constexpr std::size_t prop_count = 3;

/// Each connected part of the armoured human but its skin. The props come last.
std::vector<Mesh> armour_pieces() {
    const Mesh& mesh = generated(Character::armoured).mesh;
    const Surface surface = weld(mesh);
    REQUIRE(surface.size() == mesh.positions.size());
    std::vector<Mesh> pieces(part_count(surface));
    std::vector<VertexId> in_piece;
    for (VertexId vertex = 0; vertex < surface.size(); ++vertex) {
        std::vector<Vec3>& positions = pieces[surface.part[vertex]].positions;
        in_piece.push_back(static_cast<VertexId>(positions.size()));
        positions.push_back(mesh.positions[vertex]);
    }
    for (const Triangle& corners : mesh.triangles) {
        pieces[surface.part[corners[0]]].triangles.push_back(
            {in_piece[corners[0]], in_piece[corners[1]], in_piece[corners[2]]});
    }
    pieces.erase(pieces.begin());
    return pieces;
}

} // namespace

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

TEST_CASE("the armoured human is the human, and then under 7,000 vertices more") {
    const Mesh& human = generated(Character::human).mesh;
    const Mesh& armoured = generated(Character::armoured).mesh;
    REQUIRE(armoured.positions.size() > human.positions.size());
    CHECK(armoured.positions.size() < human.positions.size() + 7'000);
    CHECK(std::equal(human.positions.begin(), human.positions.end(), armoured.positions.begin()));
    CHECK(std::equal(human.triangles.begin(), human.triangles.end(), armoured.triangles.begin()));
    const std::vector<Vec3> expected = vertex_normals(armoured.positions, armoured.triangles);
    CHECK(std::equal(expected.begin(), expected.end(), armoured.normals.begin(), armoured.normals.end(),
                     [](Vec3 a, Vec3 b) { return distance(a, b) < 0.01F; }));
}

TEST_CASE("each piece of armour is a closed solid that faces outward") {
    const std::vector<Mesh> pieces = armour_pieces();
    CHECK(pieces.size() == 8 + 2 * 7 + prop_count);
    for (const Mesh& piece : pieces) {
        CHECK(closed_and_wound_one_way(piece));
        CHECK(litres_inside(piece) > 0.01F);
    }
}

TEST_CASE(
    "armour sits just off the skin, props stand a centimetre clear, and nothing passes through anything") {
    const Mesh& human = generated(Character::human).mesh;
    const TriangleTree skin(human.positions, human.triangles);
    const std::vector<Mesh> pieces = armour_pieces();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        CAPTURE(index);
        float least_height = INFINITY;
        for (const Vec3 point : pieces[index].positions) {
            const Hit under = skin.nearest(point).value();
            const Vec3 rise = point - under.on(human.positions);
            least_height =
                std::min(least_height, std::copysign(length(rise), dot(rise, under.on(human.normals))));
        }
        const bool prop = index + prop_count >= pieces.size();
        CHECK(least_height > (prop ? 0.01F : 0.002F));
        CHECK(least_height < (prop ? 0.04F : 0.02F));
    }
    CHECK(crossings(generated(Character::armoured).mesh) == 0);
}

TEST_CASE("all the armour but the props is an exact mirror image of itself") {
    const std::vector<Mesh> pieces = armour_pieces();
    std::vector<Vec3> points;
    for (const Mesh& piece : std::span(pieces).first(pieces.size() - prop_count)) {
        points.insert(points.end(), piece.positions.begin(), piece.positions.end());
    }
    const PlaceIndex index(points);
    CHECK(std::all_of(points.begin(), points.end(),
                      [&](Vec3 point) { return points[index.nearest(mirrored(point))] == mirrored(point); }));
}
