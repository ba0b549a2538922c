#include <doctest/doctest.h>

#include "engine/io/posing.h"
#include "tests/support/files.h"
#include "tests/support/worse.h"
#include "tests/window/booth.h"

namespace weightroom::test {
namespace {

constexpr int prop_node = 3;

/// The strip with a red square of side 0.4 that hangs from "upper", centred at (1, 1). Its one morph target
/// moves it 0.5 to the right.
Document with_prop() {
    Document document = strip_document();
    const Json primitive{
        {"attributes", {{"POSITION", document.add<float>("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0})}}},
        {"targets", Json::array({{{"POSITION", document.add<float>(
                                                   "VEC3", {2.5, 0, 0, 2.5, 0, 0, 2.5, 0, 0, 2.5, 0, 0})}}})},
        {"mode", 5},
        {"material", 0}};
    document.json["meshes"][1]["primitives"][0] = primitive;
    document.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {1, 0, 0, 1};
    document.json["nodes"][prop_node] = {
        {"name", "flag"}, {"mesh", 1}, {"translation", {1, 0, 0}}, {"scale", {0.2, 0.2, 0.2}}};
    document.json["nodes"][1]["children"] = {prop_node};
    return document;
}

/// Adds a channel to clip 0 with keys at 0 and 1 second.
void animate(Document& document, int node, const std::string& path, const std::vector<float>& values) {
    const char* type = path == "rotation" ? "VEC4" : path == "weights" ? "SCALAR" : "VEC3";
    const Json sampler{{"input", document.add<float>("SCALAR", {0, 1})},
                       {"output", document.add(type, values)}};
    Json& clip = document.json["animations"][0];
    clip["channels"].push_back(
        {{"sampler", clip["samplers"].size()}, {"target", {{"node", node}, {"path", path}}}});
    clip["samplers"].push_back(sampler);
}

const std::vector<float> quarter_turn_about_z{0, 0, 0, 1, 0, 0, 0.70710678F, 0.70710678F};

/// A strip that its nodes turn, scale and shift, with a clip that moves both joints and morphs the skin.
Document dancer() {
    Document document = with_prop();
    document.json["nodes"].push_back({{"children", {0}},
                                      {"rotation", {0, 0.70710678, 0, 0.70710678}},
                                      {"scale", {2, 2, 2}},
                                      {"translation", {3, 1, 0}}});
    document.json["scenes"][0]["nodes"] = {4, 2};
    document.primitive()["targets"][0]["POSITION"] = document.add("VEC3", std::vector<float>(18, 0.3F));
    animate(document, 0, "translation", {0, 0, 0, 1, -2, 0});
    animate(document, 0, "rotation", quarter_turn_about_z);
    animate(document, 1, "rotation", {0, 0, 0, 1, 0.70710678F, 0, 0, 0.70710678F});
    animate(document, 2, "weights", {0, 1});
    return document;
}

float largest_gap(std::span<const Vec3> a, std::span<const Vec3> b) {
    REQUIRE(a.size() == b.size());
    float gap = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        gap = worse_of(gap, distance(a[at], b[at]));
    }
    return gap;
}

void check_matches_pose_model(Booth& booth, Playhead playhead, const Pose& pose) {
    booth.set(pose, {}, playhead);
    const Model& model = *booth.outfit->model;
    const ModelPose moment{.clip = playhead.clip, .seconds = playhead.seconds, .motions = pose};
    const PosedMesh expected =
        pose_model(model, moment, *make_cpu_backend(), SkinMethod::linear, WeightUse::normalized);
    CHECK(largest_gap(booth.stage.figure().positions, expected.positions) <
          1e-4F * booth.body.surface.extent);
}

} // namespace

TEST_CASE("a prop follows its joint in a pose") {
    Booth booth(with_prop());
    CHECK(booth.hue(1, 1) == 'r');
    CHECK(booth.hue(0, 1) == 'c');

    const Pose pose = pose_of({1, Axis::bend, 40});
    booth.set(pose);
    const Quat turn = turn_about(booth.body.skeleton[1].motion(Axis::bend).axis, 40);
    CHECK(near(booth.stage.figure().prop_points.at(3), Vec3{0, 1, 0} + rotate(turn, {1.2, 0.2, 0})));
}

TEST_CASE("a prop follows a clip that turns its joint, moves its own node and morphs it") {
    Document document = with_prop();
    animate(document, 1, "rotation", quarter_turn_about_z);
    animate(document, prop_node, "translation", {1, 0, 0, 0.5, 1, 0});
    animate(document, prop_node, "weights", {0, 1});
    Booth booth(document);
    booth.set({}, {}, Playhead{0, 1});
    CHECK(booth.hue(-1, 2) == 'r');
    CHECK(booth.hue(-1, 1.6) != 'r');
    CHECK(booth.hue(1, 1) == '-');
    booth.set();
    CHECK(booth.hue(1, 1) == 'r');
}

TEST_CASE("a slider morphs a prop as a clip does") {
    Document document = with_prop();
    animate(document, prop_node, "weights", {0, 1});
    Booth booth(document);
    const auto hues = [&] {
        std::string seen;
        for (int row = 5; row < 15; ++row) {
            for (int column = 5; column < 15; ++column) {
                seen += booth.hue(0.1F * static_cast<float>(column), 0.1F * static_cast<float>(row));
            }
        }
        return seen;
    };
    booth.set({}, {}, Playhead{0, 1});
    const std::string by_clip = hues();
    booth.set();
    REQUIRE(hues() != by_clip);
    Pose pose;
    pose.sliders[booth.outfit->props.at(0).morph_names.at(0)] = 1;
    booth.set(pose);
    CHECK(hues() == by_clip);
}

TEST_CASE("a prop stays with a joint that the file opens turned, and shows though its node mirrors it") {
    Document document = with_prop();
    document.json["nodes"][1]["rotation"] = {0, 0, 0.70710678, 0.70710678};
    document.json["nodes"][prop_node]["scale"][0] = -0.2;
    CHECK(Booth(document).hue(1, 1) == 'r');
}

TEST_CASE("a helper joint that carries a prop is drawn with a bone through it") {
    Document document = with_prop();
    document.json["nodes"][prop_node]["translation"] = {0.2, 0, 0};
    Model model = document.read();
    model.rig.skeleton.joints[1].deforms = false;
    const Booth booth(std::move(model));
    CHECK(has_handle(booth.stage.figure().skeleton[1]));
    CHECK(near(mean_tip(booth.stage.figure().skeleton[1]), {0.4, 1, 0}));
}

TEST_CASE("a model with no skeleton is drawn, in every view") {
    Document document = with_prop();
    document.json.erase("skins");
    document.json["nodes"][2].erase("skin");
    const TempDir folder;
    write_text(folder / "bare.glb", document.glb());
    Booth booth(read_any_model(folder / "bare.glb"));
    CHECK(booth.hue(1, 1) == 'r');
    CHECK(booth.hue(0, 1) == 'c');
    const Rgb wall = booth.at(-1, 1);
    for (const View view : {View::weights, View::influences, View::strain}) {
        booth.set({}, {.view = view});
        CHECK(booth.at(0, 1).red > wall.red + 30);
    }
}

TEST_CASE("a mesh on no joint stays where it is, and one outside the scene is not shown") {
    Document document = with_prop();
    document.json["nodes"][1].erase("children");
    CHECK(Booth(document).outfit->props.empty());
    document.json["scenes"].push_back({{"nodes", {0, 2, prop_node}}});
    document.json["scene"] = 1;
    Booth booth(document);
    booth.set(pose_of({0, Axis::bend, 30}));
    CHECK(booth.hue(1, 0) == 'r');
}

TEST_CASE("a prop is clay with the skin, and muted glass over the weights") {
    Document document = with_prop();
    document.json["nodes"][prop_node]["translation"] = {0.5, 0.8, 0.01};
    Booth booth(document);
    booth.set({}, {.own_colours = false});
    CHECK(booth.hue(0.62, 1.8) == 'c');
    booth.set({}, {.view = View::weights, .joint = 1});
    const Rgb glass = booth.at(0.62, 1.8);
    CHECK(hue_of(glass) == '-');
    CHECK(glass.green > booth.at(-0.62, 1.8).green + 10);
    CHECK(booth.at(0.4, 1.8).green > glass.green + 50);
}

TEST_CASE("props count in framing and in the floor") {
    Document document = with_prop();
    document.json["nodes"][prop_node]["translation"] = {8, -4, 0};
    const Booth booth(document);
    const Figure& figure = booth.stage.figure();
    CHECK(figure.stand.low.y == doctest::Approx(-3.2));
    const auto corner = project(framing_figure(booth.camera, figure, 1), {8.2, -3.2, 0}, 1).value();
    CHECK(corner.x < 1);
    CHECK(corner.x > 0.8);
}

TEST_CASE("a damaged prop gives a warning, and the rest is shown") {
    Document document = with_prop();
    document.json["meshes"][1]["primitives"][0]["indices"] = document.add<std::uint8_t>("SCALAR", {0, 1, 9});
    Booth booth(document);
    REQUIRE(booth.outfit->warnings.size() == 1);
    CHECK(booth.outfit->warnings[0].find("\"flag\" is not shown") != std::string::npos);
    CHECK(booth.hue(0, 1) == 'c');
}

TEST_CASE("a clip's frame on a stage is that of pose_model, with a pose on top and the floor where it was") {
    Booth booth(dancer());
    const Figure rest = booth.stage.figure();
    check_matches_pose_model(booth, {0, 0.3}, {});
    check_matches_pose_model(booth, {0, 0.7}, pose_of({1, Axis::bend, 25}));
    booth.set({}, {}, Playhead{0, 1});
    // "upper" lies 1 along -X of "base", which is at (1, -2, 0); the holder then doubles, turns and shifts.
    CHECK(near(booth.stage.figure().skeleton[1].head, {3, -3, 0}));
    CHECK(booth.stage.figure().stand.low == rest.stand.low);
    booth.set();
    CHECK(largest_gap(booth.stage.figure().positions, rest.positions) == 0);
}

TEST_CASE("a joint dragged under a clip comes to the pointer") {
    Booth booth(dancer());
    const Joint& joint = booth.body.skeleton[1];
    const Playhead playhead{0, 0.8};
    const float degrees = joint.motion(Axis::bend).max_degrees / 2;
    REQUIRE(degrees > 5);
    booth.set(pose_of({1, Axis::bend, degrees}), {}, playhead);
    const Vec3 goal = mean_tip(booth.stage.figure().skeleton[1]);
    const Vec3 sight =
        normalized(transform_direction(booth.stage.figure().matrices[1], joint.motion(Axis::bend).axis));

    booth.set({}, {}, playhead);
    const Ray pointer = without_clip(booth.stage.figure(), 1, {goal - 9 * sight, sight});
    const Pose dragged = reach_toward(booth.body.skeleton, {}, 1, mean_tip(joint), pointer);
    CHECK(std::abs(dragged.degrees(1, Axis::bend) - degrees) < 0.2F);
}

TEST_CASE("real models wear their outfits with no warning, and play as pose_model does" *
          doctest::skip(no_corpus())) {
    const std::map<std::string, std::size_t> props{
        {"Fox.glb", 0}, {"kaykit_knight.glb", 9}, {"RobotExpressive.glb", 12}};
    for (const auto& file : props) {
        CAPTURE(file.first);
        Booth booth(read_model(corpus_file("models/" + file.first).value()));
        CHECK(booth.outfit->warnings.empty());
        CHECK(booth.outfit->has_colours);
        CHECK(booth.outfit->props.size() == file.second);
        check_matches_pose_model(booth, {1, 0.4}, {});
    }
}

} // namespace weightroom::test
