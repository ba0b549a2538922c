#include "engine/surface.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "engine/region.h"
#include "tests/support/tube.h"

using namespace weightroom;

namespace {

/// A unit square in the XY plane, with its left edge at `x`.
void add_square(Mesh& mesh, float x) {
    const auto first = static_cast<VertexId>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {{x, 0, 0}, {x + 1, 0, 0}, {x + 1, 1, 0}, {x, 1, 0}});
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

} // namespace

TEST_CASE("a mesh with no seam keeps its numbering, and its area is a cylinder's") {
    const Mesh mesh = test::make_tube(21, 64).mesh;
    const Surface surface = weld(mesh);
    std::vector<PointId> in_order(mesh.positions.size());
    std::iota(in_order.begin(), in_order.end(), 0U);
    CHECK(surface.point_of == in_order);
    const float r = test::tube_radius;
    CHECK(area_of(surface, in_order) == doctest::Approx(2 * pi * r * 2 + 2 * pi * r * r).epsilon(0.005));
}

TEST_CASE("triangle soup welds back into the surface that it came from") {
    const Rig tube = test::make_tube();
    const Surface surface = weld(test::as_soup(tube).mesh);
    CHECK(surface.size() == tube.mesh.positions.size());
    CHECK(surface.triangles.size() == tube.mesh.triangles.size());
    CHECK(part_count(surface) == 1);
}

TEST_CASE("two closed parts in the very same place stay apart") {
    Mesh mesh = test::make_tube(5, 6).mesh;
    const Mesh twin = mesh;
    test::append(mesh, twin);
    CHECK(weld(mesh).size() == mesh.positions.size());
    CHECK(part_count(weld(mesh)) == 2);
}

TEST_CASE("an exact split is a seam, and panels that meet only to a rounding are not") {
    Mesh split;
    add_square(split, 0);
    Mesh touching = split;
    add_square(split, 1);
    add_square(touching, std::nextafter(1.0F, 2.0F));
    CHECK(weld(split).size() == 6);
    CHECK(part_count(weld(touching)) == 2);
}

TEST_CASE("a strip rolled into a ring closes, though its ends differ by a rounding") {
    Mesh ring;
    constexpr VertexId sides = 8;
    for (VertexId side = 0; side <= sides; ++side) {
        const float angle = 2 * pi * static_cast<float>(side) / sides;
        ring.positions.insert(ring.positions.end(),
                              {{std::cos(angle), std::sin(angle), 0}, {std::cos(angle), std::sin(angle), 1}});
        if (side < sides) {
            ring.triangles.push_back({2 * side, 2 * side + 2, 2 * side + 3});
            ring.triangles.push_back({2 * side, 2 * side + 3, 2 * side + 1});
        }
    }
    REQUIRE(ring.positions.front() != ring.positions[2 * std::size_t{sides}]);
    CHECK(weld(ring).size() == 2 * sides);
    ring.normals = vertex_normals(ring.positions, ring.triangles);
    CHECK(weld(ring).size() == 2 * sides);

    SUBCASE("unless its maker shaded the ends as a border") {
        ring.normals[0] = ring.normals[1] = {0, -1, 0};
        CHECK(weld(ring).size() == ring.positions.size());
    }
}

TEST_CASE("distance runs along the edges, and patches are what is connected") {
    constexpr std::size_t ring = 16;
    const Surface surface = weld(test::make_tube(81, ring).mesh);
    Region ends(surface.size());
    ends[0] = ends[80 * ring] = true;
    CHECK(distances_from(surface, ends, 10)[20 * ring] == doctest::Approx(0.5));
    CHECK(patches_of(surface, grown(surface, ends, 0.3F)).size() == 2);
    CHECK(patches_of(surface, grown(surface, ends, 1.1F)).size() == 1);
}
