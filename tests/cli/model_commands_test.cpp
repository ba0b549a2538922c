#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/cli/models.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

using doctest::Approx;

/// The first vertex of the ring at x = 0.6, where upper.L and lower.L share the weight; it lies at y = 0.1.
constexpr VertexId elbow = 32 * 8;
/// The cap at x = 1.02, all on lower.L.
constexpr VertexId fingertip = 329;

bool uses(const Weights& weights, JointId joint) {
    return std::any_of(weights.begin(), weights.end(),
                       [&](const Influences& row) { return weight_of(row, joint) > 0; });
}

TEST_CASE("audit lists the vertices at fault, and --strict turns that into status 1") {
    const TempDir folder;
    Rig tube = weighted_tube();
    CHECK(run_weightroom({"audit", input_file(folder, tube), "--strict"}).status == 0);
    CHECK(run_weightroom({"audit", input_file(folder, tube), "--strict", "--limit", "1"}).status == 1);

    // These three lie on the centre ring, so each is its own twin.
    tube.weights[160].clear();
    tube.weights[161] = {{0, 2}};
    tube.weights[162] = {{0, 0.2F}, {1, 0.2F}, {2, 0.2F}, {3, 0.2F}, {4, 0.2F}};
    const std::string in = input_file(folder, tube);
    CHECK(audit_of(in) == nlohmann::json::parse(R"({"vertices": 330, "joints": 5, "max_influences": 5,
        "unweighted": [160], "not_normalized": [161], "over_limit": [162], "asymmetric": [], "torn_seam": [],
        "profile": null, "deform_joints": ["root", "upper.L", "lower.L", "upper.R", "lower.R"],
        "control_joints": [], "unpartnered_joints": [], "weightless_joints": [], "weighted_controls": [],
        "constraints": [], "ik_without_target": [], "others_without_target": []})"));
    const Outcome text = run_weightroom({"audit", in});
    CHECK(text.status == 0);
    CHECK(text.out.find("1 vertex (160)") != std::string::npos);
}

TEST_CASE("bind ignores the old weights, limits and then normalises") {
    const TempDir folder;
    const Rig fresh =
        result_of("bind", input_file(folder, make_tube(41, 8)), {"--limit", "2", "--raw-weights"});
    for (const Influences& row : fresh.weights) {
        CHECK(row.size() <= 2);
        CHECK(weight_sum(row) == Approx(1));
    }
    CHECK(dominant_joint(fresh.weights[fingertip]) == JointId{2});
    CHECK(result_of("bind", input_file(folder, weighted_tube()), {"--limit", "2", "--raw-weights"}).weights ==
          fresh.weights);
}

TEST_CASE("the user can overrule which joints deform") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.skeleton.joints[4].name = "lowerIK.R";
    const std::string in = input_file(folder, tube);
    CHECK(!uses(result_of("bind", in).weights, 4));
    const Weights weights =
        result_of("bind", in, {"--skip-joint", "lower.L", "--skip-joint", "0", "--use-joint", "lowerIK.R"})
            .weights;
    CHECK(!uses(weights, 0));
    CHECK(!uses(weights, 2));
    CHECK(uses(weights, 4));
}

TEST_CASE("edits apply in the order given, and may repeat") {
    const TempDir folder;
    const std::string in = input_file(folder, weighted_tube());
    const auto at_elbow = [&](std::vector<std::string> flags) {
        flags.emplace_back("--raw-weights");
        return result_of("edit", in, flags).weights[elbow];
    };
    CHECK(weight_sum(at_elbow({"--normalize", "--limit", "1"})) == Approx(0.5));
    CHECK(weight_sum(at_elbow({"--limit", "1", "--normalize"})) == Approx(1));
    CHECK(at_elbow({"--limit", "1", "--smooth", "3"}).size() == 2);
    CHECK(at_elbow({"--limit", "1", "--smooth", "3", "--limit", "1"}).size() == 1);
    CHECK(at_elbow({"--clean", "0.6"}).size() == 1);
}

TEST_CASE("--mirror copies from the side that it names") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.weights[fingertip - 1] = {{0, 1}};
    const std::string in = input_file(folder, tube);
    CHECK(result_of("edit", in, {"--mirror", "+x"}).weights[fingertip - 1] == Influences{{4, 1}});
    CHECK(result_of("edit", in, {"--mirror", "-x"}).weights[fingertip] == Influences{{0, 1}});
}

TEST_CASE("an export says what it changed, and warns when it is raw") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.weights[0].clear();
    tube.weights[1] = tube.weights[2] = {{4, 3}};
    const std::string in = input_file(folder, tube);
    const Outcome valid = run_weightroom({"edit", in, "-o", folder / "out.glb"});
    CHECK(valid.out.find("Normalised 2 vertices") != std::string::npos);
    CHECK(valid.out.find("1 unweighted vertex on a still joint named neutral_bone") != std::string::npos);
    CHECK(valid.err.empty());
    CHECK(run_weightroom({"edit", in, "-o", folder / "out.glb", "--raw-weights"}).err.find("warning") !=
          std::string::npos);
    CHECK(result_of("edit", in, {"--fill"}).weights[0] == Influences{{4, 1}});
}

TEST_CASE("pose turns a joint about its own axes, in order") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.skeleton.joints[2].name = "rig:lower:L";
    const std::string in = input_file(folder, tube);
    CHECK(distance(posed(in, {"--rotate", "rig:lower:L:z:90"}).at(fingertip), {0.6F, 0.42F, 0}) < 1e-6F);
    // After a quarter turn about x, the joint's own z lies along the world's -y.
    CHECK(distance(posed(in, {"--rotate", "2:x:90", "--rotate", "2:z:90"}).at(fingertip), {0.6F, 0, 0.42F}) <
          1e-6F);
    const Vec3 left = posed(in, {"--rotate", "upper.L:bend:90"}).at(fingertip);
    const Vec3 right = posed(in, {"--rotate", "upper.R:bend:90"}).at(fingertip - 1);
    CHECK(distance(left, {0.2F, 0.82F, 0}) < 1e-5F);
    CHECK(distance(right, {-0.2F, 0.82F, 0}) < 1e-5F);
}

TEST_CASE("a twist shrinks the elbow with lbs and not with dqs") {
    const TempDir folder;
    const std::string in = input_file(folder, weighted_tube());
    const auto radius = [&](const std::string& method) {
        return distance(
            posed(in, {"--rotate", "lower.L:x:120", "--method", method, "--backend", "cpu"}).at(elbow),
            {0.6F, 0, 0});
    };
    CHECK(radius("lbs") == Approx(tube_radius / 2));
    CHECK(radius("dqs") == Approx(tube_radius));
}

TEST_CASE("pose normalises and leaves unweighted vertices at rest, unless the weights are raw") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.weights[elbow].clear();
    tube.weights[fingertip] = {{2, 0.5F}};
    const std::string in = input_file(folder, tube);
    const std::vector<Vec3> usual = posed(in, {"--rotate", "root:z:90"});
    const std::vector<Vec3> raw = posed(in, {"--rotate", "root:z:90", "--raw-weights"});
    REQUIRE(usual.size() == 330);
    CHECK(usual[elbow] == tube.mesh.positions[elbow]);
    CHECK(distance(usual[fingertip], {0, 1.02F, 0}) < 1e-6F);
    CHECK(raw[elbow] == Vec3{});
    CHECK(distance(raw[fingertip], {0, 0.51F, 0}) < 1e-6F);
}

TEST_CASE("a built-in character needs no file") {
    const nlohmann::json audit = audit_of("builtin:hand");
    CHECK(audit["unweighted"].size() == audit["vertices"]);
    const Weights bound = result_of("bind", "builtin:hand").weights;
    CHECK(std::count(bound.begin(), bound.end(), Influences{}) == 0);
}

TEST_CASE("binding the built-in human passes a strict audit, on the centre line too") {
    const TempDir folder;
    const std::string bound = (folder / "human.glb").string();
    REQUIRE(run_weightroom({"bind", "builtin:human", "-o", bound}).status == 0);
    CHECK(run_weightroom({"audit", bound, "--strict"}).status == 0);
}

TEST_CASE("compare prints the mean L1 of two files") {
    const TempDir first;
    const TempDir second;
    Rig rig = weighted_tube();
    rig.weights = Weights(rig.weights.size(), {{0, 1}});
    const std::string a = input_file(first, rig);
    rig.weights = Weights(rig.weights.size(), {{0, 0.75F}, {3, 0.25F}});
    const nlohmann::json figures = figures_of({"compare", a, input_file(second, rig)});
    CHECK(figures.at("mean_l1").get<double>() == Approx(0.5));
}

} // namespace
} // namespace weightroom::test
