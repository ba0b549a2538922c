#include <doctest/doctest.h>

#include "engine/bind/bind.h"
#include "engine/body.h"
#include "tests/support/tube.h"

using namespace weightroom;
using doctest::Approx;

namespace {

struct BoundTube {
    Task task;
    Rig rig = test::make_tube(21, 8);
    Body body = make_body(rig.mesh, rig.skeleton, task);
    Weights old = test::tube_weights(rig, 0.1F);
};

constexpr std::array built_in{BindMethod::automatic,  BindMethod::heat,     BindMethod::voxel,
                              BindMethod::biharmonic, BindMethod::envelope, BindMethod::empty};

} // namespace

TEST_CASE_FIXTURE(BoundTube, "a bind of a selection leaves the rest of the skin bit for bit") {
    std::vector<float> strengths;
    strengths.reserve(body.surface.size());
    for (const Vec3 point : body.surface.points) {
        strengths.push_back(point.x > 0 ? 1.0F : 0.0F);
    }
    old[0] = {{0, 0.2F}, {1, 0.2F}, {2, 0.2F}}; // Over the limit and not normalised, on the side that stays.
    for (const BindMethod method : built_in) {
        CAPTURE(name_of(method));
        const Weights whole = bind_within(body, old, {method}, {.limit = 2}, task);
        const Weights half = bind_within(body, old, {method}, {Selection(strengths), {}, 2}, task);
        REQUIRE(whole != old);
        for (VertexId vertex = 0; vertex < half.size(); ++vertex) {
            CHECK(half[vertex] == (rig.mesh.positions[vertex].x > 0 ? whole : old)[vertex]);
        }
    }
}

TEST_CASE_FIXTURE(BoundTube, "a bind leaves a locked joint's weights, and fills the room around them") {
    constexpr JointId locked = 1;
    for (const BindMethod method : built_in) {
        CAPTURE(name_of(method));
        const Weights bound = bind_within(body, old, {method}, {.locks = {locked}, .limit = 2}, task);
        for (VertexId vertex = 0; vertex < bound.size(); ++vertex) {
            CHECK(weight_of(bound[vertex], locked) == weight_of(old[vertex], locked));
            CHECK(bound[vertex].size() <= 2);
            if (method == BindMethod::empty) {
                CHECK(weight_sum(bound[vertex]) == weight_of(old[vertex], locked));
            } else if (method != BindMethod::envelope) {
                CHECK(weight_sum(bound[vertex]) == Approx(1).epsilon(sum_tolerance));
            }
        }
    }
}

TEST_CASE("unlocked joints share what the locked ones leave, in the ratios wanted") {
    const Influences row = within_locks({{0, 0.4F}, {3, 0.6F}}, {{0, 0.7F}, {1, 0.1F}, {2, 0.2F}}, {0});
    REQUIRE(row.size() == 3);
    CHECK(weight_of(row, 0) == 0.4F);
    CHECK(weight_of(row, 1) == Approx(0.2));
    CHECK(weight_of(row, 2) == Approx(0.4));
}
