#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "assets/characters/characters.h"
#include "engine/autorig/profile.h"
#include "engine/io/spaces.h"
#include "tests/cli/models.h"
#include "tests/cli/outcomes.h"

namespace weightroom::test {
namespace {

/// The built-in human with no rig, after that change.
std::string bare_human_file(const TempDir& folder, const Affine& matrix) {
    const Mesh mesh = transformed(make_character(Character::human).mesh, matrix);
    std::string text;
    for (const Vec3 place : mesh.positions) {
        text += "v " + std::to_string(place.x) + " " + std::to_string(place.y) + " " +
                std::to_string(place.z) + "\n";
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        text +=
            "f " + std::to_string(a + 1) + " " + std::to_string(b + 1) + " " + std::to_string(c + 1) + "\n";
    }
    write_text(folder / "bare.obj", text);
    return folder / "bare.obj";
}

/// How far a joint of the written rig is from the built-in human's, after that change.
float rigged_miss(const Rig& rig, std::string_view name, const Affine& matrix) {
    const Skeleton own = make_character(Character::human).skeleton;
    return distance(rig.skeleton[find_joint(rig.skeleton, name)].head,
                    transform_point(matrix, own[find_joint(own, name)].head));
}

TEST_CASE("rig gives a Z-up mesh in centimetres a skeleton and weights, where it lies") {
    const TempDir folder;
    const Affine matrix = compose({40, -300, 7}, turn_about({1, 0, 0}, 90), {100, 100, 100});
    const Rig rig = result_of("rig", bare_human_file(folder, matrix));
    for (const char* name : {"forearm.L", "hand.R", "shin.R", "index_02.L"}) {
        CHECK(rigged_miss(rig, name, matrix) < 3);
    }
    const Bounds expected = bounds_of(transformed(make_character(Character::human).mesh, matrix).positions);
    CHECK(distance(bounds_of(rig.mesh.positions).high, expected.high) < 0.01F);
    CHECK(std::all_of(rig.weights.begin(), rig.weights.end(),
                      [](const Influences& row) { return !row.empty() && row.size() <= 4; }));
}

TEST_CASE("rig takes a yaw for a mesh that stands askew, and can write it facing forward") {
    const TempDir folder;
    const Affine askew = compose({}, turn_about({0, 1, 0}, -50));
    const std::string input = bare_human_file(folder, askew);
    std::vector<std::string> flags{"--yaw", "50", "--method", "envelope", "--no-fingers"};
    CHECK(rigged_miss(result_of("rig", input, flags), "hand.L", askew) < 0.03F);
    flags.emplace_back("--stand");
    const Rig stood = result_of("rig", input, flags);
    const auto at = [&](const char* name) { return stood.skeleton[find_joint(stood.skeleton, name)].head; };
    CHECK(normalized(at("hand.L") - at("hand.R")).x > 0.999F);
}

TEST_CASE("rig saves its markers, obeys them once edited, and replaces the rig that was there") {
    const TempDir folder;
    const std::string file = folder / "markers.json";
    const Outcome first = run_weightroom({"rig", "builtin:human", "-o", folder / "a.glb", "--save-markers",
                                          file, "--method", "envelope", "--json"});
    REQUIRE(first.status == 0);
    nlohmann::json markers = nlohmann::json::parse(read_text(file));
    CHECK(nlohmann::json::parse(first.out)["markers"] == markers);
    markers.erase("left_knee");
    markers["knee.L"] = {0.11, 0.52, 0};
    write_text(file, "\xEF\xBB\xBF" + markers.dump() + "\r\n");
    const Rig rig =
        result_of("rig", folder / "a.glb", {"--markers", file, "--profile", "meshy", "--method", "heat"});
    CHECK(rig.skeleton.size() == 24);
    CHECK(recognise_profile(rig.skeleton) == Profile::meshy);
    CHECK(distance(rig.skeleton[find_joint(rig.skeleton, "LeftLeg")].head, {0.11F, 0.52F, 0}) < 1e-5F);
}

TEST_CASE("rig names the file at fault, and writes nothing") {
    const TempDir folder;
    const std::string out = folder / "out.glb";
    const std::string file = folder / "markers.json";
    write_text(file, R"({"pelvis": [0, 0.95, 0]})");
    check_refusal(run_weightroom({"rig", "builtin:tube", "-o", out}),
                  "builtin:tube: The mesh does not look like a humanoid");
    check_refusal(run_weightroom({"rig", "builtin:human", "-o", out, "--markers", file}),
                  file + ": The neck has no marker");
    CHECK(!std::filesystem::exists(out));
}

} // namespace
} // namespace weightroom::test
