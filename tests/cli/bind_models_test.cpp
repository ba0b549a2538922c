// The binds on real models, run and scored as a user would.

#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/cli/models.h"

namespace weightroom::test {
namespace {

std::string model(const std::string& name) {
    return corpus_file("models").value_or("") / name;
}

double l1_from_shipped(const std::string& name, const std::string& method) {
    const TempDir folder;
    REQUIRE(run_weightroom({"bind", model(name), "-o", folder / "out.glb", "--method", method}).status == 0);
    return figures_of({"compare", model(name), folder / "out.glb"}).at("mean_l1");
}

TEST_CASE("the automatic bind is nearer to painted weights than Blender's" * doctest::skip(no_corpus())) {
    const std::map<std::string, double> blender{{"makehuman_game.glb", 0.380},
                                                {"makehuman_default.glb", 0.624},
                                                {"Fox.glb", 0.655},
                                                {"kaykit_knight.glb", 0.242},
                                                {"webxr_hand_right.glb", 0.942}};
    double ratios = 0;
    for (const auto& [name, theirs] : blender) {
        const double ratio = l1_from_shipped(name, "auto") / theirs;
        CHECK_MESSAGE(ratio < 1, name);
        ratios += ratio;
    }
    CHECK(ratios / 5 <= 0.85);
}

TEST_CASE("bone heat agrees with the weights that Blender gave a snake" * doctest::skip(no_corpus())) {
    // The three end markers that Blender bound to, and we do not, hold 0.02 of the weight and so cost 0.04.
    CHECK(l1_from_shipped("m2m_snake.glb", "heat") < 0.15);
}

TEST_CASE("no method leaves a vertex of any rigged model unweighted" * doctest::skip(no_corpus())) {
    int rigged = 0;
    for (const auto& file : std::filesystem::directory_iterator(model(""))) {
        const std::string extension = file.path().extension();
        if (extension != ".glb" && extension != ".vrm" && extension != ".fbx") {
            continue;
        }
        ++rigged;
        for (const std::string method : {"auto", "heat", "voxel", "biharmonic"}) {
            INFO(file.path().filename().string(), " ", method);
            const Weights weights =
                result_of("bind", file.path(), {"--method", method, "--raw-weights"}).weights;
            CHECK(std::ranges::all_of(weights, [](const Influences& row) {
                return std::abs(weight_sum(row) - 1) < sum_tolerance;
            }));
        }
    }
    CHECK(rigged >= 14);
}

} // namespace
} // namespace weightroom::test
