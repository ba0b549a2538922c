#include "engine/bind/heat_solver.h"

#include <doctest/doctest.h>

#include "engine/bind/dissection.h"
#include "tests/support/tube.h"
#include "tests/support/worse.h"

namespace weightroom::test {
namespace {

std::vector<double> heat_at_points(const Column& column, std::size_t points) {
    std::vector<double> heat(points);
    for (const auto [point, weight] : column) {
        heat[point] += weight;
    }
    return heat;
}

std::size_t longest_ring(const Dissection& piece) {
    std::size_t longest = piece.nodes.size();
    for (const Dissection& inner : piece.pieces) {
        longest = std::max(longest, longest_ring(inner));
    }
    return longest;
}

TEST_CASE("the heat solver satisfies its equations, on several parts and on points that have no link") {
    Mesh mesh = make_tube(101, 30).mesh;
    append(mesh, make_tube(5, 4).mesh);
    const Surface surface = weld(mesh);
    std::vector<Link> links = cotangent_links(surface);
    links.push_back(links[40]); // A stitch may double an edge.
    const std::vector<double> strengths(surface.size() + 70, 0.05);
    Column targets;
    for (PointId point = 0; point < strengths.size(); ++point) {
        if (point < 600 || (point > 3040 && point % 2 == 0)) {
            targets.push_back({point, 1});
        }
    }
    Task task;
    const HeatSolver solver(links, strengths, task);
    const std::vector<double> heat = heat_at_points(solver.solve(targets, 0), strengths.size());
    std::vector<double> residual = heat_at_points(targets, strengths.size());
    for (std::size_t point = 0; point < heat.size(); ++point) {
        residual[point] = strengths[point] * (heat[point] - residual[point]);
    }
    for (const auto& [a, b, conductance] : links) {
        residual[a] += conductance * (heat[a] - heat[b]);
        residual[b] += conductance * (heat[b] - heat[a]);
    }
    CHECK(std::abs(std::ranges::max(residual, {}, [](double value) { return std::abs(value); })) < 2e-6);

    SUBCASE("and stopping at cold rings loses nothing that is above the floor") {
        const Column warm = solver.solve(targets, 0.01F);
        CHECK(warm.size() < heat.size() / 2);
        const std::vector<double> above = heat_at_points(warm, heat.size());
        double largest = 0;
        for (std::size_t point = 0; point < heat.size(); ++point) {
            largest = worse_of(largest, std::abs(above[point] - std::max(0.0, heat[point] - 0.01)));
        }
        CHECK(largest < 1e-6);
    }
}

TEST_CASE("the poles of two large fans do not make one dense block of their rim") {
    constexpr std::uint32_t rim = 5000;
    const IndexLists graph = IndexLists::gathered(rim + 2, [](const auto& add) {
        for (std::uint32_t node = 0; node < rim; ++node) {
            for (const std::uint32_t other : {(node + 1) % rim, rim, rim + 1}) {
                add(node, other);
                add(other, node);
            }
        }
    });
    Task task;
    CHECK(longest_ring(dissect(graph, task)) <= 32);
}

} // namespace
} // namespace weightroom::test
