#include "exercises/stroking.h"

#include <doctest/doctest.h>

#include "exercises/editing.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

TEST_CASE("a stroke shown dab by dab ends as the Action does, and copies no row that is far from it") {
    const Rig tube = make_tube();
    Task task;
    for (const PaintMode mode : {PaintMode::add, PaintMode::smooth}) {
        Workbench bench(std::make_shared<const Body>(make_body(tube.mesh, tube.skeleton, task)));
        bench.start_from(tube_weights(tube));
        action::Stroke stroke{.paint = {lower_left, mode, 0.4F}, .radius = 0.08F, .mirror = true};
        StrokeTrail trail;
        Weights shown;
        for (int dab = 0; dab < 8; ++dab) {
            stroke.dabs.push_back({0.4F + 0.02F * static_cast<float>(dab), tube_radius, 0});
            shown = trail.preview(bench, stroke);
        }
        const auto before = bench.shared_weights();
        REQUIRE(perform(bench, stroke).checkpoint);
        CHECK(bench.weights() == shown);
        CHECK(&bench.weights().front() == &before->front());
        bench.undo();
        CHECK(bench.weights() == *before);
        CHECK(&bench.weights().front() == &before->front());
    }
}

} // namespace
} // namespace weightroom::test
