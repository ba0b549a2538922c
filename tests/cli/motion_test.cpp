#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/models.h"
#include "tests/cli/outcomes.h"

namespace weightroom::test {
namespace {

TEST_CASE("walk and retarget each add a last clip, and a saved joint map can be edited") {
    const TempDir folder;
    const std::string model = folder / "human.glb";
    const std::string map = folder / "map.json";
    const std::string out = folder / "out.glb";
    const nlohmann::json walked = figures_of({"walk", "builtin:human", "-o", model, "--seconds", "0.5"});
    CHECK(walked["legs"][1] == nlohmann::json{"thigh.R", "shin.R", "foot.R"});
    CHECK(walked["seconds"].get<double>() == doctest::Approx(1.5));

    CHECK(figures_of({"walk", model, "-o", out})["clip"] == "Walk 2");

    const std::vector<std::string> squat{"retarget", "builtin:squat", "--onto", model, "-o", out};
    const auto with = [&](const std::string& flag, const std::string& value) {
        std::vector<std::string> arguments = squat;
        arguments.insert(arguments.end(), {flag, value});
        return arguments;
    };
    const nlohmann::json right = figures_of(with("--save-map", map));
    CHECK(right.at("foot_slide_percent").get<double>() < 0.1);
    CHECK(nlohmann::json::parse(read_text(map))["forearm.L"] == "LeftForeArm");
    const Model written = read_model(out);
    REQUIRE(written.clips.size() == 2);
    CHECK(written.clips.back().name == "Squat");
    CHECK(figures_of(with("--map", map)) == right);

    write_text(map, R"({"upperarm.L": "LeftUpLeg", "toe.R": null})");
    const nlohmann::json wrong = figures_of(with("--map", map));
    CHECK(wrong["limb_error_degrees"] > right["limb_error_degrees"].get<double>() + 1);
    CHECK(wrong.at("map").at("toe.R").is_null());
    CHECK(wrong["map"]["toe.L"] == "LeftToeBase");

    std::filesystem::remove(out);
    for (const auto& bad : {std::pair{R"({"hand.L": "LeftHnd"})", "LeftHand"}, {"[1]", "not a joint map"}}) {
        write_text(map, bad.first);
        check_refusal(run_weightroom(with("--map", map)), bad.second);
    }
    CHECK(!std::filesystem::exists(out));
}

TEST_CASE("walk and retarget name what they cannot use") {
    const TempDir folder;
    const std::string tube = input_file(folder, weighted_tube());
    const std::string out = folder / "out.glb";
    check_refusal(run_weightroom({"walk", tube, "-o", out}), "two legs");
    check_refusal(run_weightroom({"walk", tube, "-o", out, "--stride", "3"}), "from 0 to 2");
    check_refusal(run_weightroom({"retarget", "builtin:jog", "--onto", tube, "-o", out}),
                  "walk, squat, reach, fist");
    check_refusal(run_weightroom({"retarget", "builtin:walk", "--onto", tube, "-o", out}),
                  "No joint of the motion drives");
    check_refusal(run_weightroom({"retarget", tube, "--onto", tube, "-o", out}), "no clip");
    CHECK(!std::filesystem::exists(out));
}

} // namespace
} // namespace weightroom::test
