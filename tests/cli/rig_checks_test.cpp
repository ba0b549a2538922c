#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "engine/io/spaces.h"
#include "tests/cli/models.h"

namespace weightroom::test {
namespace {

TEST_CASE("preflight finds a mesh that is Z up and in centimetres, and -o writes one that passes") {
    const TempDir folder;
    const Rig human = result_of("convert", "builtin:human");
    const Affine spoiled{{-100, 0, 0}, {0, 0, 100}, {0, 100, 0}, {5, 6, 7}};
    Rig rig{transformed(human.mesh, spoiled), {}, Weights(human.weights.size())};
    SUBCASE("bare") {}
    SUBCASE("with a skeleton") {
        rig.skeleton = transformed(human.skeleton, spoiled);
    }
    const std::string fixed = folder / "fixed.glb";
    const Outcome outcome =
        run_weightroom({"preflight", input_file(folder, rig), "-o", fixed, "--strict", "--json"});
    REQUIRE_MESSAGE(outcome.status == 1, outcome.err);
    const auto checks = nlohmann::json::parse(outcome.out).at("checks");
    CHECK(checks.at(0).at("fix").at("pitch") == -90);
    CHECK(checks.at(2).at("fix").at("title") == "Scale from centimetres");
    const Vec3 back = upright_rig(read_any_model(fixed)).mesh.positions.at(100);
    CHECK(std::hypot(back.x - human.mesh.positions[100].x, back.y - human.mesh.positions[100].y) < 1e-4F);
    CHECK(run_weightroom({"preflight", fixed, "--strict"}).status == 0);
}

TEST_CASE("final-check lists every item, and its summary keeps the rigger's words as text") {
    const TempDir folder;
    Rig tube = weighted_tube();
    tube.skeleton.joints[0].name = "<b>root</b>";
    const std::string page = folder / "summary.html";
    const Outcome outcome =
        run_weightroom({"final-check", input_file(folder, tube), "--report", page, "--notes",
                        "Key <script>it</script>", "--limits", "No fingers", "--strict", "--json"});
    CHECK(outcome.status == 1);
    const auto items = nlohmann::json::parse(outcome.out).at("items");
    CHECK(items.size() == 13);
    CHECK(items.back().at("item") == "real_clip");
    CHECK(items.back().at("state") == "fails");
    const std::string html = read_text(page);
    for (const auto* wanted : {"Key &#60;script&#62;it", "No fingers", "&#60;b&#62;root", "<h2>Audit",
                               "<h2>Bones", "<h2>Constraints", "<h2>Pose tests"}) {
        CHECK_MESSAGE(html.find(wanted) != std::string::npos, wanted);
    }
    for (const auto* unwanted : {"<script", "<b>", "http"}) {
        CHECK_MESSAGE(html.find(unwanted) == std::string::npos, unwanted);
    }
}

TEST_CASE("the checks refuse an output of the wrong kind before any work") {
    CHECK(run_weightroom({"final-check", "builtin:tube", "--report", "out.pdf"}).status == 2);
    CHECK(run_weightroom({"preflight", "builtin:tube", "-o", "out.fbx"}).status == 2);
}

} // namespace
} // namespace weightroom::test
