#include <doctest/doctest.h>
#include <fmt/core.h>

#include "engine/diagnose/compare.h"
#include "engine/io/model.h"
#include "tests/support/program.h"
#include "tests/support/tube.h"
#include "tests/window/learner.h"

namespace weightroom::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// A tube with stiff weights and a dozen clips, which all bend the left elbow in two seconds.
void write_animated_tube(const fs::path& file) {
    Rig tube = make_tube(41, 12);
    tube.weights = tube_weights(tube, 0.1F);
    write_model(model_of(std::move(tube)), file);
    json gltf = json::parse(read_text(file));
    const std::array<float, 10> keys{0, 2, /* rotations: */ 0, 0, 0, 1, 0, 0, 0.6F, 0.8F};
    write_text(file.parent_path() / "keys.bin", {reinterpret_cast<const char*>(keys.data()), sizeof(keys)});
    gltf["buffers"].push_back({{"uri", "keys.bin"}, {"byteLength", sizeof(keys)}});
    gltf["bufferViews"].push_back({{"buffer", gltf["buffers"].size() - 1}, {"byteLength", sizeof(keys)}});
    const std::size_t view = gltf["bufferViews"].size() - 1;
    const std::size_t times = gltf["accessors"].size();
    constexpr int floats = 5126;
    gltf["accessors"].push_back({{"bufferView", view},
                                 {"componentType", floats},
                                 {"count", 2},
                                 {"type", "SCALAR"},
                                 {"min", {0}},
                                 {"max", {2}}});
    gltf["accessors"].push_back(
        {{"bufferView", view}, {"byteOffset", 8}, {"componentType", floats}, {"count", 2}, {"type", "VEC4"}});
    const json channel{{"sampler", 0},
                       {"target", {{"node", gltf["skins"][0]["joints"][2]}, {"path", "rotation"}}}};
    const json sampler{{"input", times}, {"output", times + 1}};
    for (int clip = 0; clip < 12; ++clip) {
        gltf["animations"].push_back({{"name", clip == 11 ? "Wave" : fmt::format("Idle {}", clip)},
                                      {"channels", json::array({channel})},
                                      {"samplers", json::array({sampler})}});
    }
    gltf["images"].push_back({{"uri", "lost.png"}});
    write_text(file, gltf.dump());
}

} // namespace

TEST_CASE(
    "a test pose goes with the playhead and with undo, and a joint is dragged, typed, undone and kept") {
    Driver window;
    write_animated_tube(window.folder() / "tube.gltf");
    window.start({(window.folder() / "tube.gltf").string()});
    const auto posed = [&] { return !window.sandbox().at("pose").empty(); };
    const auto head = [&](JointId joint) {
        return stored_sandbox(window).bench().body().skeleton[joint].head;
    };

    window.choose("clip", "Idle 0");
    window.click("motion.bend", 0.9F);
    CHECK(window.shows("Test pose"));
    window.picture("joints-1-test-pose");
    window.click("clip.time", 0.5F);
    CHECK_FALSE(posed());
    CHECK_FALSE(window.shows("Test pose"));

    window.click("page.Joints");
    window.click("move");
    const Vec3 elbow{0.6F, 0, 0};
    const Vec3 wanted{0.45F, 0.04F, 0};
    window.move(window.place_of(elbow));
    window.hold_button(true);
    window.move(window.place_of(wanted));
    window.picture("joints-2-dragging");
    window.key("Escape");
    window.hold_button(false);
    CHECK(window.sandbox().at("edits") == 0);

    window.drag({window.place_of(elbow), window.place_of(wanted)});
    REQUIRE(window.sandbox().at("edits") == 1);
    const Vec3 dragged = head(2);
    // Both lie on the ray under the pointer. The view is a little turned, so their depths differ.
    CHECK(distance(dragged, wanted) < 0.08F);
    CHECK(std::abs(window.place_of(dragged).x - window.place_of(wanted).x) <= 2);
    CHECK(head(4) == Vec3{-dragged.x, dragged.y, dragged.z});

    window.click("move.x");
    window.type("0,7");
    window.key("Return");
    CHECK(head(4).x == -0.7F);
    window.click("move.y.more");
    CHECK(head(2).y == doctest::Approx(dragged.y + 0.01));
    window.picture("joints-3-moved");

    window.click("motion.bend", 0.9F);
    CHECK_FALSE(window.has("move.x"));
    window.key("ctrl+z");
    CHECK_FALSE(posed());
    CHECK(window.sandbox().at("edits") == 3);
    window.key("ctrl+z");
    window.crash();
    window.start();
    CHECK(window.sandbox().at("edits") == 2);
    window.click("history.0");
    CHECK(distance(head(2), elbow) < 1e-6F);
}

TEST_CASE(
    "a file is opened, bound, compared, scrubbed and exported in the Sandbox, which reopens with undo") {
    Driver window;
    const fs::path file = window.folder() / "tube.gltf";
    write_animated_tube(file);
    const Model original = read_model(file);
    // A solver that ends only when it is stopped, so Cancel never races it.
    fs::create_directories(window.folder() / ".config/weightroom");
    write_text(window.folder() / ".config/weightroom/solvers.toml",
               "[[solver]]\nname = 'endless'\ncommand = ['sh', '-c', 'exec sleep 600', '{in}', '{out}']\n");

    window.start();
    window.click("tab.sandbox");
    CHECK(window.shows("Drop a character"));
    window.picture("sandbox-1-empty");
    window.click("files.open");
    window.click("file.tube.gltf");
    window.click("chooser.open");
    CHECK(window.shows("12 clips"));
    CHECK(window.shows("lost.png"));

    window.click("method.external");
    CHECK(window.shows("endless"));
    window.click_and_interrupt("bind", "cancel");
    CHECK(window.shows("Cancelled"));
    CHECK(window.sandbox().at("edits") == 0);
    window.click("method.envelope");
    window.click("bind");
    REQUIRE(window.sandbox().at("edits") == 1);
    const Weights envelope = stored_sandbox(window).bench().weights();

    window.click("clip");
    window.type("wav");
    window.key("Return");
    window.click("clip.time", 0.5F);
    CHECK(window.sandbox().at("screen").at("clip") == 11);
    CHECK(window.sandbox().at("seconds").get<float>() == doctest::Approx(1).epsilon(0.02));
    window.click("motion.bend", 0.8F);
    CHECK_FALSE(window.sandbox().at("pose").empty());

    window.click("view.compare");
    const auto mean_l1 = [&](const Weights& a, const Weights& b) {
        return fmt::format("Mean L1 {:.3f}", compare_weights(original.rig.mesh, a, b).mean_l1);
    };
    CHECK(window.shows(mean_l1(original.rig.weights, envelope)));
    window.choose("compare.left", "Bone heat");
    window.picture("sandbox-2-compare");
    const json compared = window.probe().at("texts");
    CHECK(window.sandbox().at("edits") == 1);
    window.click("compare.left.keep");
    REQUIRE(window.sandbox().at("edits") == 2);
    const Weights heat = stored_sandbox(window).bench().weights();
    CHECK(std::count(compared.begin(), compared.end(), mean_l1(heat, envelope)) == 1);

    const fs::path out = window.folder() / "out.glb";
    write_text(out, "precious");
    window.key("ctrl+e");
    window.type("out");
    window.key("Return");
    window.click("export.rename");
    CHECK(read_text(out) == "precious");
    window.click("chooser.save");
    window.click("export.replace");
    CHECK(window.shows("Your test pose is not in it"));
    window.picture("sandbox-3-exported");
    window.click("export.close");
    const Model exported = read_model(out);
    CHECK(exported.clips.size() == 12);
    CHECK(exported.rig.mesh.positions == original.rig.mesh.positions);
    CHECK(compare_weights(original.rig.mesh, exported.rig.weights, heat).max_l1 < 1e-5F);

    const json left = window.sandbox();
    fs::remove(file);
    window.crash();
    window.start();
    CHECK(window.sandbox().dump() == left.dump());
    window.key("ctrl+z");
    CHECK(stored_sandbox(window).bench().weights() == envelope);

    window.click("history.0");
    CHECK(window.sandbox().at("edits") == 0);

    window.click("clip.loop");
    window.key("space");
    window.wait_to_show("2.00 / 2.00 s");
    window.click("files");
    CHECK(window.shows("The file has gone"));
    window.click("recent.0.remove");
    CHECK_FALSE(window.shows("tube.gltf"));
    CHECK(window.quit() == 0);
    const auto shown = run_weightroom({"--db", window.store(), "progress", "show", "--json"});
    CHECK(json::parse(shown.out).at("attempts").empty());
}

TEST_CASE(
    "a box, a lock and a helper that are made with the mouse hold for a bind, and a bad drop changes "
    "nothing") {
    Driver window;
    write_animated_tube(window.folder() / "tube.gltf");
    write_text(window.folder() / "notes.txt", "Raise the arm.\n");
    window.start({"--lesson", "finger"});
    window.drop(window.folder() / "tube.gltf", "Bind the whole mesh");

    window.key("s");
    const Box picture = window.box("viewport");
    window.drag({picture.at(0.55F, 0.1F), picture.at(0.99F, 0.8F)});
    window.click("page.Joints");
    window.click("joints.search");
    window.type("lower");
    CHECK_FALSE(window.has("joints.1"));
    window.click("joints.2.lock");
    window.click("joints.4.deforms");
    window.picture("sandbox-4-joints");
    window.click("page.Bind");
    CHECK(window.shows("Bind the selection"));
    window.key("ctrl+Return");

    const Sandbox sandbox = stored_sandbox(window);
    const Workbench& bench = sandbox.bench();
    CHECK_FALSE(bench.body().skeleton[4].deforms);
    REQUIRE(bench.edits_done() == 2); // The helper, and the bind.
    REQUIRE_FALSE(bench.next_undo()->vertices.empty());
    CHECK(std::ranges::all_of(bench.next_undo()->vertices, [&](VertexId vertex) {
        return bench.body().mesh.positions[vertex].x > 0 &&
               weight_of(bench.weights()[vertex], 2) == weight_of(bench.starting_weights()[vertex], 2);
    }));

    const json work = window.sandbox();
    window.drop(window.folder() / "notes.txt", "Could not open notes.txt");
    window.click("message.close");
    CHECK(window.sandbox().dump() == work.dump());
    window.click("practise");
    CHECK(window.lesson().at("id") == "own-model");
}

} // namespace weightroom::test
