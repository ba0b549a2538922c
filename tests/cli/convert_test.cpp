#include <doctest/doctest.h>

#include "tests/cli/models.h"

namespace weightroom::test {
namespace {

TEST_CASE("convert keeps a rig's vertices, joints and weights") {
    const TempDir folder;
    const Rig tube = weighted_tube();
    const Rig back = result_of("convert", input_file(folder, tube));
    CHECK(back.mesh.positions == tube.mesh.positions);
    CHECK(back.skeleton[4].name == tube.skeleton[4].name);
    CHECK(mean_difference(back.weights, tube.weights) < 1e-6F);
}

TEST_CASE("a model with no skeleton converts, poses and renders, and what needs joints says so") {
    const TempDir folder;
    const std::string obj = folder / "roof.obj";
    const std::string gltf = folder / "roof.gltf";
    write_text(obj, "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 2 0\nv 0 1 0\nf 1 2 3 4 5\n");
    REQUIRE(run_weightroom({"convert", obj, "-o", gltf}).status == 0);
    for (const std::string& input : {obj, gltf}) {
        CHECK(posed(input, {"--raw-weights"}) ==
              std::vector<Vec3>{{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {1, 2, 0}, {0, 1, 0}});
    }
    CHECK(run_weightroom({"render", obj, "-o", folder / "roof.png", "--size", "32", "--bones"}).status == 0);
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"audit", obj},
          {"bind", gltf, "-o", folder / "out.glb"},
          {"pose", obj, "-o", folder / "out.obj", "--rotate", "0:x:10"}}) {
        const Outcome outcome = run_weightroom(arguments);
        CHECK(outcome.status == 2);
        CHECK(outcome.err.find(arguments[1] + ": ") != std::string::npos);
        CHECK(outcome.err.find("no skeleton") != std::string::npos);
    }
}

} // namespace
} // namespace weightroom::test
