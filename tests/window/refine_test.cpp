#include "app/bench/refine.h"

#include <doctest/doctest.h>

#include "engine/rig/facing.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

TEST_CASE("a refined rig has just the vertices asked for, and is the same closed and weighted skin") {
    Rig tube = make_tube(11, 8);
    tube.weights = tube_weights(tube);
    const auto area_of_skin = [](const Surface& surface) {
        return std::reduce(surface.areas.begin(), surface.areas.end());
    };
    CHECK(bench::subdivided(tube).mesh.triangles.size() == 4 * tube.mesh.triangles.size());
    for (const std::size_t vertices : {91, 200, 1000, 5003}) {
        const Rig finer = bench::refined_to(tube, vertices);
        const Surface surface = weld(finer.mesh);
        CHECK(surface.size() == vertices);
        CHECK(surface.triangles.size() == 2 * vertices - 4);
        CHECK(area_of_skin(surface) == doctest::Approx(area_of_skin(weld(tube.mesh))).epsilon(1e-4));
        const Facing facing = find_facing(surface);
        CHECK(facing.triangles == surface.triangles);
        CHECK(std::ranges::max(facing.rim) == 0);
        CHECK(std::ranges::all_of(
            finer.weights, [](const Influences& row) { return std::abs(weight_sum(row) - 1) < 1e-5F; }));
    }
}

} // namespace
} // namespace weightroom::test
