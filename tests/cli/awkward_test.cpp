// The right results for the corpus's awkward files.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/models.h"

namespace weightroom::test {
namespace {

using doctest::Approx;
using Vertices = std::vector<VertexId>;

/// Mean L1 below which two sets of weights count as the same: the audit's own tolerance for a sum.
constexpr float same_weights = sum_tolerance;

std::string awkward(const std::string& name) {
    return corpus_file("awkward").value_or("") / (name + ".glb");
}

bool passes_audit_after(const std::string& command, const std::string& name, std::vector<std::string> flags) {
    const TempDir folder;
    flags.insert(flags.begin(), {command, awkward(name), "-o", folder / "out.glb", "--raw-weights"});
    run_weightroom(flags);
    return run_weightroom({"audit", folder / "out.glb", "--strict"}).status == 0;
}

constexpr std::array full_methods{"auto", "heat", "voxel", "biharmonic"};

Rig bound(const std::string& name, const std::string& method) {
    return result_of("bind", awkward(name), {"--method", method});
}

TEST_CASE("a bind is the same at any scale, in any place and under any names" * doctest::skip(no_corpus())) {
    for (const std::string method : full_methods) {
        CAPTURE(method);
        CHECK(passes_audit_after("bind", "bind_clean", {"--method", method}));
        const Rig clean = bound("bind_clean", method);
        for (const std::string name : {"bind_tiny", "bind_centimetres", "bind_far_away", "bind_same_names"}) {
            CHECK_MESSAGE(mean_difference(clean.weights, bound(name, method).weights) < same_weights, name);
        }
        CHECK(mean_difference(clean.weights, bound("bind_battered", method).weights) < 0.1F);

        const Rig soup = bound("bind_soup", method);
        Weights expected;
        for (const Vec3 position : soup.mesh.positions) {
            expected.push_back(clean.weights[nearest_position(clean.mesh.positions, position)]);
        }
        CHECK(mean_difference(expected, soup.weights) < same_weights);
        CHECK(passes_audit_after("bind", "bind_soup", {"--method", method}));
    }
}

TEST_CASE("a loose speck is weighted and rigid, and the body is bound as if it were not there" *
          doctest::skip(no_corpus())) {
    for (const std::string method : full_methods) {
        CAPTURE(method);
        const Weights weights = bound("bind_speck", method).weights;
        REQUIRE(weights.size() == 502);
        CHECK(weights[494].size() == 1);
        for (std::size_t vertex = 494; vertex < weights.size(); ++vertex) {
            CHECK(weights[vertex] == weights[494]);
        }
        CHECK(mean_difference(bound("bind_clean", method).weights, weights) < same_weights);
    }
}

TEST_CASE("normalising mends bad sums, and only filling mends unweighted vertices" *
          doctest::skip(no_corpus())) {
    CHECK(run_weightroom({"audit", awkward("weights_clean"), "--strict"}).status == 0);
    const std::string file = awkward("weights_zero_faint_double");
    CHECK(audit_of(file)["unweighted"] == Vertices{372, 384, 396, 408});
    CHECK(audit_of(file)["not_normalized"] == Vertices{420, 432});
    const Weights normalized = result_of("edit", file, {"--normalize", "--raw-weights"}).weights;
    CHECK(weight_sum(normalized[420]) == Approx(1));
    CHECK(normalized[372].empty());
    CHECK(weight_sum(result_of("edit", file, {"--fill", "--raw-weights"}).weights[372]) == Approx(1));
}

TEST_CASE("sums of 0.98 far from the origin move a vertex only when raw" * doctest::skip(no_corpus())) {
    const std::string file = awkward("weights_sum_098_far_away");
    CHECK(audit_of(file)["not_normalized"].size() == 494);
    CHECK(posed(file).at(493).x == Approx(25.05));
    CHECK(posed(file, {"--raw-weights"}).at(493).x == Approx(24.549));
}

TEST_CASE("seven unsorted influences are read, and the strongest four kept" * doctest::skip(no_corpus())) {
    const std::string file = awkward("weights_seven_unsorted");
    CHECK(audit_of(file)["max_influences"] == 7);
    const Influences row = result_of("edit", file, {"--limit", "4", "--normalize"}).weights[300];
    CHECK(difference(row, {{3, 0.111F}, {4, 0.167F}, {5, 0.278F}, {6, 0.444F}}) < 0.002F);
}

TEST_CASE("a torn seam is reported, and welded on request" * doctest::skip(no_corpus())) {
    const std::string file = awkward("weights_torn_seam");
    const Vertices torn = audit_of(file)["torn_seam"];
    CHECK(torn.size() >= 24);
    const Mesh mesh = read_model(file).rig.mesh;
    for (const VertexId vertex : torn) {
        CHECK(mesh.positions[vertex].x == Approx(0.55));
    }
    const TempDir folder;
    CHECK(audit_of(input_file(folder, result_of("edit", file, {"--weld-seams"}))).at("torn_seam").empty());
}

TEST_CASE("a squashed parent poses right, also after an export" * doctest::skip(no_corpus())) {
    const TempDir folder;
    const std::string file = awkward("weights_squashed_parent");
    CHECK(run_weightroom({"convert", file, "-o", folder / "out.glb"}).err.empty());
    for (const std::string& input : {file, (folder / "out.glb").string()}) {
        for (const std::string method : {"lbs", "dqs"}) {
            CHECK(distance(posed(input, {"--method", method}).at(493), {1.7425F, 2.8F, 1.2575F}) < 1e-4F);
        }
    }
}

TEST_CASE("mirroring needs no naming scheme" * doctest::skip(no_corpus())) {
    const Weights clean = read_model(awkward("weights_clean")).rig.weights;
    for (const std::string scheme : {"daz", "dot", "lower_suffix", "mixamo", "none", "prefix", "words"}) {
        CHECK_MESSAGE(mean_difference(
                          clean, result_of("edit", awkward("mirror_" + scheme), {"--mirror", "+x"}).weights) <
                          same_weights,
                      scheme);
    }
}

} // namespace
} // namespace weightroom::test
