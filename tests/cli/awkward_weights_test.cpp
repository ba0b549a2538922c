// Weights as people's files have them, each kind built in code.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/models.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

using doctest::Approx;
using Vertices = std::vector<VertexId>;

/// The centre of the cap at +X, at x = 1.02.
VertexId cap_of(const Rig& tube) {
    return static_cast<VertexId>(tube.weights.size() - 1);
}

TEST_CASE("of zero, faint and doubled weights, normalising mends the last two and filling the first") {
    const TempDir folder;
    Rig tube = weighted_tube();
    CHECK(run_weightroom({"audit", input_file(folder, tube), "--strict"}).status == 0);
    tube.weights[300].clear();
    tube.weights[308] = {{2, 0.0001F}};
    tube.weights[316] = {{2, 2}};
    const std::string file = input_file(folder, tube);
    CHECK(audit_of(file)["unweighted"] == Vertices{300});
    CHECK(audit_of(file)["not_normalized"] == Vertices{308, 316});
    const Weights normalized = result_of("edit", file, {"--normalize", "--raw-weights"}).weights;
    CHECK(normalized[300].empty());
    CHECK(weight_of(normalized[308], 2) == Approx(1));
    CHECK(weight_of(normalized[316], 2) == Approx(1));
    CHECK(weight_sum(result_of("edit", file, {"--fill", "--raw-weights"}).weights[300]) == Approx(1));
}

TEST_CASE("sums of 0.98 pull a far character towards the origin only when they are used raw") {
    const TempDir folder;
    Rig tube = weighted_tube();
    for (Influences& row : tube.weights) {
        add_scaled(row, Influences(row), -0.02F);
    }
    Model model = model_of(tube);
    model.nodes[0].translation = {24, 0, 0};
    write_model(model, folder / "far.glb", WeightUse::raw);
    CHECK(audit_of(folder / "far.glb")["not_normalized"].size() == tube.weights.size());
    CHECK(posed(folder / "far.glb").at(cap_of(tube)).x == Approx(25.02));
    CHECK(posed(folder / "far.glb", {"--raw-weights"}).at(cap_of(tube)).x == Approx(0.98 * 25.02));
}

TEST_CASE("a limit keeps the strongest influences, wherever they are listed") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.weights[100] = {{0, 0.1F}, {1, 0.15F}, {2, 0.05F}, {3, 0.3F}, {4, 0.4F}};
    const std::string file = input_file(folder, tube);
    CHECK(audit_of(file)["max_influences"] == 5);
    const Influences row = result_of("edit", file, {"--limit", "4", "--normalize"}).weights[100];
    CHECK(difference(row, {{0, 10 / 95.0F}, {1, 15 / 95.0F}, {3, 30 / 95.0F}, {4, 40 / 95.0F}}) < 1e-5F);
}

TEST_CASE("copies of a vertex that disagree are a torn seam until they are welded") {
    const TempDir folder;
    Rig soup = as_soup(weighted_tube());
    soup.weights[900] = {{2, 1}};
    Vertices copies;
    for (VertexId vertex = 0; vertex < soup.weights.size(); ++vertex) {
        if (soup.mesh.positions[vertex] == soup.mesh.positions[900]) {
            copies.push_back(vertex);
        }
    }
    const std::string file = input_file(folder, soup);
    CHECK(audit_of(file)["torn_seam"] == copies);
    CHECK(audit_of(input_file(folder, result_of("edit", file, {"--weld-seams"}))).at("torn_seam").empty());
}

TEST_CASE("a skeleton under a turned and unevenly scaled parent poses right, also after convert") {
    const TempDir folder;
    const Rig tube = weighted_tube();
    Model model = model_of(tube);
    model.nodes[0].parent = static_cast<NodeId>(model.nodes.size());
    model.nodes.push_back(
        {.translation = {1, 2, 3}, .rotation = turn_about({0, 1, 0}, 90), .scale = {2, 0.5, 1}});
    write_model(model, folder / "in.glb");
    REQUIRE(run_weightroom({"convert", folder / "in.glb", "-o", folder / "out.gltf"}).status == 0);
    // The bend puts the cap at (0.6, 0.42, 0). Scaled, that is (1.2, 0.21, 0), and the turn takes X to -Z.
    for (const std::string name : {"in.glb", "out.gltf"}) {
        CHECK(distance(posed(folder / name, {"--rotate", "lower.L:z:90"}).at(cap_of(tube)),
                       {1, 2.21F, 1.8F}) < 1e-5F);
    }
}

TEST_CASE("an arm that is all on the root is mirrored from the other, however the sides are spelled") {
    const TempDir folder;
    const Rig clean = weighted_tube();
    const std::vector<std::array<std::string, 2>> spellings{
        {"@.L", "@.R"}, {"L_@", "R_@"},
        {"@_l", "@_r"}, {"mixamorig:Left@", "mixamorig:Right@"},
        {"l@", "r@"},   {"arm left @", "arm right @"},
        {"@1", "@2"}};
    for (const auto& sides : spellings) {
        Rig tube = clean;
        for (JointId joint = 1; joint < 5; ++joint) {
            std::string name = sides[joint > 2];
            tube.skeleton.joints[joint].name =
                name.replace(name.find('@'), 1, joint % 2 == 1 ? "Arm" : "ForeArm");
        }
        for (std::size_t vertex = 0; vertex < tube.weights.size(); ++vertex) {
            tube.weights[vertex] =
                tube.mesh.positions[vertex].x < 0 ? Influences{{0, 1}} : tube.weights[vertex];
        }
        const Weights mirrored = result_of("edit", input_file(folder, tube), {"--mirror", "+x"}).weights;
        CHECK_MESSAGE(mean_difference(clean.weights, mirrored) < 1e-5F, sides[0]);
    }
}

} // namespace
} // namespace weightroom::test
