#include <doctest/doctest.h>

#include "tests/engine/motion/measures.h"

namespace weightroom::test {
namespace {

Skeleton three_in_a_row() {
    return {{{.name = "a", .head = {0, 1, 0}, .tips = {{1, 1, 0}}},
             {.name = "b", .parent = 0, .head = {1, 1, 0}, .tips = {{2, 1, 0}}},
             {.name = "c", .parent = 1, .head = {2, 1, 0}, .tips = {{3, 1, 0}}}}};
}

/// In a second, `b` turns by a quarter. `c` has no matrix.
Take quarter_take() {
    return {.frames_per_second = 1,
            .frames = {{{}, {}}, {{}, turn_at({1, 1, 0}, turn_about({0, 0, 1}, 90))}}};
}

TEST_CASE("between frames a joint turns about its head, and a newer joint follows it") {
    const auto tip_at = [](float seconds) {
        return transform_point(matrices_at(quarter_take(), three_in_a_row(), seconds)[2], {3, 1, 0});
    };
    CHECK(distance(tip_at(0.5F), {1 + std::sqrt(2.0F), 1 + std::sqrt(2.0F), 0}) < 1e-5F);
    CHECK(distance(tip_at(-3), {3, 1, 0}) < 1e-5F);
    CHECK(distance(tip_at(9), {1, 3, 0}) < 1e-5F);
}

TEST_CASE("a take outlasts a deleted joint, and a scaled character") {
    Take take = quarter_take();
    take.footfalls = {{0, 0, 1}, {1, 0, 1}};
    const Take without = renumbered(take, {std::nullopt, 0, 1});
    CHECK(without.frames[1] == std::vector{take.frames[1][1]});
    REQUIRE(without.footfalls.size() == 1);
    CHECK(without.footfalls[0].joint == 0);
    const Take doubled = transformed(take, compose({0, 0, 5}, {}, {2, 2, 2}));
    CHECK(distance(transform_point(doubled.frames[1][1], {4, 2, 5}), {2, 4, 5}) < 1e-5F);
}

TEST_CASE("a foot's slide is measured at its head or its tip, as its footfall says") {
    Take take = quarter_take();
    take.footfalls = {{1, 0, 1}};
    CHECK(foot_slide(take, three_in_a_row()) < 1e-5F);
    take.footfalls[0].at_tip = true;
    CHECK(foot_slide(take, three_in_a_row()) == doctest::Approx(std::sqrt(2.0F)));
}

} // namespace
} // namespace weightroom::test
