#include "engine/weights.h"

#include <doctest/doctest.h>

#include <utility>

namespace weightroom::test {
namespace {

TEST_CASE("weights that share their pages are still two values, whichever side is written") {
    const Influences plain{{1, 1}};
    Weights first(1000, plain);
    Weights second = first.sharing();
    second[999] = {{2, 1}};
    first[3].clear();
    CHECK(first[999] == plain);
    CHECK(second[3] == plain);
    CHECK(first.rows_unlike(second) == std::vector<VertexId>{3, 999});
    CHECK(first != second);
    CHECK(&std::as_const(first)[500] == &std::as_const(second)[500]);
}

TEST_CASE("an ordinary copy of weights shares nothing, so threads may write to it") {
    const Weights first(300, {{1, 1}});
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the copy is what is tested.
    const Weights second = first;
    CHECK(second == first);
    CHECK(&first[200] != &second[200]);
}

TEST_CASE("rows that are cut off do not come back") {
    Weights weights(10, {{1, 1}});
    weights.resize(4);
    CHECK(weights == Weights(4, {{1, 1}}));
    weights.resize(200);
    CHECK(std::ranges::count_if(weights, &Influences::empty) == 196);
}

} // namespace
} // namespace weightroom::test
