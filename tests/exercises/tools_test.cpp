#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "tests/exercises/bench.h"
#include "tests/exercises/play.h"

namespace weightroom::test {
namespace {

using doctest::Approx;

constexpr int ring_size = 8;

/// Rings lie 0.05 apart.
struct Bench {
    Rig rig = make_tube(41, ring_size);
    Workbench bench = fresh(tube_weights(rig));

    Workbench fresh(Weights weights) {
        rig.weights = std::move(weights);
        return bench_of(rig);
    }
    void give_all(const Influences& row) { bench = fresh(Weights(rig.weights.size(), row)); }
    Outcome operator()(std::string_view json) { return perform_json(bench, json); }
    static VertexId ring(float x) { return static_cast<VertexId>(std::lround((x + 1) * 20)) * ring_size; }
    const Influences& at(float x) const { return bench.weights()[ring(x)]; }
    void select(float from, float to) {
        (*this)(
            fmt::format(R"({{"do": "select", "vertices": "{}-{}"}})", ring(from), ring(to) + ring_size - 1));
    }
    Outcome dab(float x, std::string_view fields) {
        return (*this)(fmt::format(R"({{"do": "paint", "radius": 0.2, "dabs": [{}], {}}})", ring(x), fields));
    }
};

bool near(const Influences& row, const Influences& expected, float tolerance = 1e-5F) {
    return difference(row, expected) < tolerance;
}

} // namespace

TEST_CASE_FIXTURE(Bench, "a stroke sets its joint precisely beside a lock, and the rest keep their ratios") {
    give_all({{0, 0.3F}, {1, 0.2F}, {2, 0.1F}, {3, 0.4F}});
    (*this)(R"({"do": "lock", "joint": 0})");
    CHECK(dab(0.4F, R"("joint": 1, "mode": "replace", "weight": 0.45)").marked.empty());
    CHECK(weight_of(at(0.4F), 1) == 0.45F);
    CHECK(near(at(0.4F), {{0, 0.3F}, {1, 0.45F}, {2, 0.05F}, {3, 0.2F}}));

    const Outcome too_much = dab(0.4F, R"("joint": 1, "mode": "replace", "weight": 0.9)");
    CHECK(near(at(0.4F), {{0, 0.3F}, {1, 0.7F}}));
    CHECK(says(too_much.reply, "locked joints"));
    CHECK(std::ranges::count(too_much.marked, ring(0.4F)) == 1);
    CHECK_FALSE(dab(0.4F, R"("joint": 0)").accepted());
}

TEST_CASE_FIXTURE(Bench, "a stroke says when no other joint can take or share the weight") {
    CHECK(says(dab(0.95F, R"("joint": 2, "mode": "subtract")").reply, "no other joint to take"));
    CHECK(at(0.95F) == Influences{{2, 1}});
    give_all({});
    CHECK(says(dab(0.4F, R"("joint": 1, "weight": 0.2)").reply, "took all of it"));
}

TEST_CASE_FIXTURE(Bench, "with auto-normalise off, only the painted joint changes") {
    give_all({{0, 0.5F}, {1, 0.5F}});
    (*this)(R"({"do": "auto_normalize", "on": false})");
    dab(0.4F, R"("joint": 1, "mode": "scale", "weight": 1.5)");
    CHECK(at(0.4F) == Influences{{0, 0.5F}, {1, 0.75F}});
    (*this)(R"({"do": "limit", "count": 1})");
    CHECK(at(0.4F) == Influences{{1, 0.75F}});
}

TEST_CASE_FIXTURE(Bench, "strength and falloff set how far each vertex goes toward the value") {
    give_all({{0, 1}});
    dab(0.4F, R"("joint": 1, "mode": "replace", "weight": 0.8, "strength": 0.5, "falloff": "linear")");
    CHECK(weight_of(at(0.4F), 1) == Approx(0.4));
    CHECK(weight_of(at(0.55F), 1) == Approx(0.1));
    CHECK(weight_of(at(0.65F), 1) == 0);
}

TEST_CASE_FIXTURE(Bench, "sharpen at full weight squares the weights") {
    give_all({{0, 0.75F}, {1, 0.25F}});
    dab(0.4F, R"("mode": "sharpen", "weight": 1)");
    CHECK(near(at(0.4F), {{0, 0.9F}, {1, 0.1F}}));
}

TEST_CASE_FIXTURE(Bench,
                  "a mirrored stroke paints the twin joint, and favours neither where the halves meet") {
    give_all({{0, 1}});
    dab(0.05F, R"("joint": 1, "mode": "replace", "weight": 1, "mirror": true)");
    CHECK(at(0) == Influences{{1, 0.5F}, {3, 0.5F}});
    CHECK(weight_of(at(0.2F), 1) == Approx(0.5));
    CHECK(weight_of(at(-0.2F), 3) == weight_of(at(0.2F), 1));
    CHECK(bench.edits_done() == 1);
}

TEST_CASE_FIXTURE(Bench, "hammer replaces a spike with the straight blend between its neighbours") {
    Weights spiked = rig.weights;
    spiked[ring(0.6F)] = {{4, 1}};
    bench = fresh(spiked);
    CHECK_FALSE((*this)(R"({"do": "hammer"})").accepted());
    select(0.55F, 0.65F);
    (*this)(R"({"do": "hammer"})");
    const Weights good = tube_weights(rig);
    for (const float x : {0.55F, 0.6F, 0.65F}) {
        CHECK(near(at(x), good[ring(x)], 0.005F));
    }
    (*this)(R"({"do": "select", "all": true})");
    CHECK((*this)(R"({"do": "hammer"})").marked.size() == rig.weights.size());
}

TEST_CASE_FIXTURE(Bench, "chisel brings a selection to its mean, at once or fading from a gentle edge") {
    const Influences before = at(0.45F);
    const Influences mean{{1, 0.5F}, {2, 0.5F}};
    select(0.45F, 0.75F);
    CHECK(near(sample_selection(bench), mean));
    (*this)(R"({"do": "chisel", "edge": 1})");
    CHECK(near(at(0.45F), mean));
    (*this)(R"({"do": "undo"})");
    (*this)(R"({"do": "chisel", "edge": 0})");
    CHECK(difference(at(0.45F), before) ==
          Approx(smoothstep(0, 4, 1) * difference(mean, before)).epsilon(0.001));
}

TEST_CASE_FIXTURE(Bench, "a gradient runs evenly between its ends, inside the selection") {
    give_all({{0, 1}});
    select(0, 0.9F);
    (*this)(
        R"({"do": "gradient", "joint": 1, "from": [0.2, 0, 0], "to": [0.6, 0, 0], "from_weight": 0, "to_weight": 1})");
    CHECK(near(at(0.3F), {{0, 0.75F}, {1, 0.25F}}));
    CHECK(at(0.1F) == Influences{{0, 1}});
    CHECK(at(0.9F) == Influences{{1, 1}});
    CHECK(at(0.95F) == Influences{{0, 1}});
}

TEST_CASE_FIXTURE(Bench, "paste, move, clean and a table's cell each change what they name") {
    select(0.4F, 0.4F);
    (*this)(R"({"do": "paste", "weights": {"root": 0.6, "upper.L": 0.395, "lower.R": 0.005}})");
    (*this)(R"({"do": "move_weight", "from": "upper.L", "to": "lower.L"})");
    CHECK(near(at(0.4F), {{0, 0.6F}, {2, 0.395F}, {4, 0.005F}}));
    CHECK(at(0.45F) == rig.weights[ring(0.45F)]);
    (*this)(R"({"do": "clean"})");
    CHECK(near(at(0.4F), {{0, 0.6F / 0.995F}, {2, 0.395F / 0.995F}}));
    (*this)(
        fmt::format(R"({{"do": "set_weight", "vertex": {}, "joint": "root", "weight": 0.25}})", ring(0.9F)));
    CHECK(at(0.9F) == Influences{{0, 0.25F}, {2, 0.75F}});
}

TEST_CASE_FIXTURE(Bench, "welding gives the copies of a torn point their mean") {
    rig = as_soup(rig);
    Weights torn(rig.weights.size(), {{0, 1}});
    torn[0] = {{1, 1}};
    bench = fresh(torn);
    const Surface& surface = bench.body().surface;
    const auto copies = surface.copies[surface.point_of[0]];
    (*this)(R"({"do": "weld_seams"})");
    CHECK(weight_of(bench.weights()[copies.back()], 1) == Approx(1.0 / static_cast<double>(copies.size())));
}

TEST_CASE_FIXTURE(Bench, "a limit that a lock prevents does not claim that all was within it") {
    give_all({{0, 0.5F}, {1, 0.5F}});
    (*this)(R"({"do": "lock", "joint": 0})");
    CHECK((*this)(R"({"do": "limit", "count": 1})").reply ==
          "That changed nothing. Locked joints were left as they are.");
}

TEST_CASE_FIXTURE(Bench, "a selection grows and shrinks by rings") {
    select(0, 0);
    (*this)(R"({"do": "grow", "rings": 3})");
    CHECK(bench.selected().size() == 7 * ring_size);
    (*this)(R"({"do": "grow", "rings": -2})");
    CHECK(bench.selected().front() == ring(-0.05F));
    CHECK(bench.selected().size() == 3 * ring_size);
}

TEST_CASE_FIXTURE(Bench, "no Action opens a file, or takes a number out of its range") {
    CHECK_FALSE((*this)(R"({"do": "transfer", "from": "other.glb"})").accepted());
    CHECK_THROWS_AS((*this)(R"({"do": "set_weight", "vertex": 9999, "joint": 0, "weight": 1})"), InputError);
    CHECK_THROWS_AS((*this)(R"({"do": "flood", "joint": 0, "weight": 1.5})"), InputError);
}

} // namespace weightroom::test
