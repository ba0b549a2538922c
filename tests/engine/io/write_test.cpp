#include <doctest/doctest.h>

#include <utility>

#include "engine/error.h"
#include "engine/io/posing.h"
#include "tests/engine/io/document.h"
#include "tests/support/files.h"
#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

Model rewritten(const Model& model, WeightUse use = WeightUse::normalized) {
    const TempDir folder;
    write_model(model, folder / "out.glb", use);
    return read_model(folder / "out.glb");
}

std::string view_bytes(const Document& document, const Json& index) {
    const Json& view = document.json["bufferViews"][index.get<std::size_t>()];
    return document.binary.substr(view.value("byteOffset", 0U), view["byteLength"]);
}

const ModelPose bent{.local_turns = {{1, {0, 0, 1}, 90}}};

TEST_CASE("a generated rig comes back from .glb and from .gltf") {
    const TempDir folder;
    Rig tube = make_weighted_tube(21, 8);
    tube.weights[3] = {{0, 0.0625F}, {1, 0.0625F}, {2, 0.125F}, {3, 0.25F}, {4, 0.5F}};
    for (const std::string name : {"tube.glb", "tube.GLTF"}) {
        write_model(model_of(tube), folder / name);
        const Rig back = read_model(folder / name).rig;
        CHECK(back.mesh.positions == tube.mesh.positions);
        CHECK(back.mesh.triangles == tube.mesh.triangles);
        CHECK(back.weights == tube.weights);
        REQUIRE(back.skeleton.size() == tube.skeleton.size());
        for (JointId joint = 0; joint < tube.skeleton.size(); ++joint) {
            CHECK(back.skeleton[joint].name == tube.skeleton[joint].name);
            CHECK(back.skeleton[joint].parent == tube.skeleton[joint].parent);
            CHECK(near(back.skeleton[joint].head, tube.skeleton[joint].head));
        }
    }
    CHECK(read_text(folder / "tube.GLTF").starts_with("{"));
}

TEST_CASE("an export normalises and counts what that changed, unless it is raw") {
    const TempDir folder;
    Model model = strip_document().read();
    model.rig.weights[0] = {{0, 0.5F}, {1, 1.5F}};
    model.rig.weights[1].clear();
    const WriteReport report = write_model(model, folder / "out.glb");
    CHECK(report.normalized == 1);
    CHECK(report.unweighted == 1);
    CHECK(read_model(folder / "out.glb").rig.weights[0] == Influences{{0, 0.25F}, {1, 0.75F}});
    const Model raw = rewritten(model, WeightUse::raw);
    CHECK(raw.rig.weights == model.rig.weights);
    CHECK(raw.rig.skeleton.size() == 2);
}

TEST_CASE("an unweighted vertex goes on one still neutral_bone, and is read back as unweighted") {
    Document document = strip_document();
    Vec3 rest{0.5, 2, 0};
    SUBCASE("with the root joint at the top of the scene") {}
    SUBCASE("under an armature") {
        document.json["nodes"].push_back(
            {{"children", {0}}, {"scale", {2, 2, 2}}, {"translation", {0, 0, 1}}});
        rest = {1, 4, 1};
    }
    Model model = document.read();
    model.rig.weights[5].clear();
    Model back = rewritten(rewritten(model));
    REQUIRE(back.rig.skeleton.size() == 3);
    CHECK(back.rig.skeleton[2].name == "neutral_bone");
    CHECK(!back.rig.skeleton[2].deforms);
    CHECK(back.rig.weights == model.rig.weights);

    back.rig.weights[5] = {{2, 1}};
    CHECK(near(blended(back, world_skinning_matrices(back, {.local_turns = {{0, {1, 0, 0}, 50}}}))[5], rest));
}

TEST_CASE("all that was not changed is written back, images as their own bytes") {
    const TempDir folder;
    Document document = strip_document();
    const std::string inner = "\x89PNG not even decodable";
    const std::string outer = "\xFF\xD8\xFF nor this";
    document.json.update(Json::parse(R"({
        "extras": {"empty": [], "nothing": null, "large": 12345678901234},
        "extensionsUsed": ["ACME_rig"], "extensions": {"ACME_rig": {"springs": [{}]}},
        "materials": [{"name": "Skin", "alphaCutoff": 0.5}],
        "images": [{"mimeType": "image/png"}, {"uri": "skin.jpg"}, {"uri": "lost.png"}, {"uri": "diary.txt"}]})"));
    document.json["images"][0]["bufferView"] = document.add_bytes(inner);
    document.json["nodes"].push_back(Json::object());
    document.json["skins"][0]["extras"] = {{"by", "hand"}};
    document.primitive()["extras"] = {{"tags", Json::array()}};
    document.attribute("TEXCOORD_0") = document.add("VEC2", std::vector<float>(12, 0.5F));
    write_text(folder / "in.glb", document.glb());
    write_text(folder / "skin.jpg", outer);
    write_text(folder / "diary.txt", "private");

    Model model = read_model(folder / "in.glb");
    model.rig.weights[0] = {{1, 1}};
    write_model(model, folder / "out.glb");
    Document out = split_glb(folder / "out.glb");
    for (const std::string key : {"asset", "extras", "extensions", "extensionsUsed", "materials", "meshes",
                                  "nodes", "scenes", "skins"}) {
        CHECK_MESSAGE(out.json[key] == document.json[key], key);
    }
    CHECK(view_bytes(out, out.json["images"][0]["bufferView"]) == inner);
    CHECK(view_bytes(out, out.json["images"][1]["bufferView"]) == outer);
    CHECK(out.json["images"][2]["uri"] == "lost.png");
    CHECK(out.binary.find("private") == std::string::npos);
    CHECK(view_bytes(out, 6) == view_bytes(document, 6));
}

TEST_CASE("extras and unknown extensions survive on every kind of object") {
    const TempDir folder;
    Document document = strip_document();
    document.json["nodes"].push_back({{"mesh", 0}, {"skin", 0}});
    document.json["animations"] = Json::parse(R"([{"samplers": [{"input": 5, "output": 6}],
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}}]}])");
    document.add<float>("SCALAR", {0});
    document.add<float>("VEC3", {1, 1, 1});
    const Json extras = Json::parse(R"({"none": null, "list": [[], {}], "note": "é\"<"})");
    // Accessor and view 3 hold the weights, which the export replaces.
    std::vector<std::string> places{"",
                                    "/asset",
                                    "/scenes/0",
                                    "/nodes/1",
                                    "/nodes/2",
                                    "/meshes/0",
                                    "/meshes/0/primitives/0",
                                    "/skins/0",
                                    "/accessors/0",
                                    "/accessors/3",
                                    "/bufferViews/0",
                                    "/bufferViews/3",
                                    "/buffers/0",
                                    "/animations/0",
                                    "/animations/0/samplers/0",
                                    "/animations/0/channels/0",
                                    "/animations/0/channels/0/target",
                                    "/cameras/0",
                                    "/materials/0",
                                    "/samplers/0",
                                    "/textures/0"};
    for (const std::string& place : places) {
        document.json[Json::json_pointer(place)].update(
            {{"extras", extras}, {"extensions", {{"ACME_x", extras}}}});
    }
    // One of the two nodes gets a copy of the mesh.
    places.insert(places.end(), {"/meshes/1", "/meshes/1/primitives/0"});
    Model model = document.read();
    model.rig.weights[0].clear();
    write_model(model, folder / "out.gltf");
    Json out = Json::parse(read_text(folder / "out.gltf"));
    for (const std::string& place : places) {
        CHECK_MESSAGE(out[Json::json_pointer(place + "/extras")] == extras, place);
        CHECK_MESSAGE(out[Json::json_pointer(place + "/extensions/ACME_x")] == extras, place);
    }
}

TEST_CASE("converting leaves a mesh that is not bound yet as it is") {
    const TempDir folder;
    Document document = strip_document();
    document.json["nodes"][2] = {{"mesh", 0}, {"translation", {0, 0, 3}}};
    CHECK(convert_model(document.read(), folder / "out.glb").unweighted == 0);
    CHECK(split_glb(folder / "out.glb").json == document.json);
}

TEST_CASE("a packed model opens as it was read, with its files gone") {
    Document document = strip_document();
    document.attribute("WEIGHTS_0") = document.add("VEC4", std::vector<float>(24, 0.4F));
    document.json["buffers"][0]["uri"] = "data.bin";
    document.json["images"] = {{{"uri", "skin.png"}}};
    Model model;
    {
        const TempDir folder;
        write_text(folder / "in.gltf", document.json.dump());
        write_text(folder / "data.bin", document.binary);
        write_text(folder / "skin.png", "\x89PNG skin");
        model = read_model(folder / "in.gltf");
    }
    const Weights raw = std::exchange(model.rig.weights, Weights(6));
    const std::string packed = packed_model(model);
    const Model back = unpack_model(packed);
    CHECK(back.rig.weights == raw);
    CHECK(back.rig.mesh.positions == model.rig.mesh.positions);
    CHECK(says(packed, "PNG skin"));
    CHECK(packed_model(back) == packed);
}

TEST_CASE("a VRM may be written as .vrm, and one of version 0 is turned to face the front") {
    const TempDir folder;
    Document document = strip_document();
    CHECK_THROWS_AS(write_model(document.read(), folder / "out.vrm"), InputError);
    document.json["extensions"]["VRM"] = {{"humanoid", {{"humanBones", {{{"bone", "hips"}, {"node", 0}}}}}}};
    const Model model = document.read();
    CHECK(near(upright_rig(model).mesh.positions[5], {-0.5, 2, 0}));
    CHECK(near(blended(model, world_skinning_matrices(model))[5], {0.5, 2, 0}));
    write_model(model, folder / "out.vrm");
    CHECK(split_glb(folder / "out.vrm").json["extensions"] == document.json["extensions"]);
}

TEST_CASE("saving over a file again changes no byte") {
    const TempDir folder;
    write_model(strip_document().read(), folder / "out.glb");
    const std::string first = read_text(folder / "out.glb");
    write_model(read_model(folder / "out.glb"), folder / "out.glb");
    CHECK(read_text(folder / "out.glb") == first);
}

TEST_CASE("a mesh that is bound for the first time stays where its node put it") {
    Document document = strip_document();
    document.json["nodes"][2] = {{"mesh", 0}, {"translation", {0, 0, 3}}, {"scale", {2, 1, 1}}};
    Model model = document.read();
    model.rig.weights = strip_document().read().rig.weights;
    const Model back = rewritten(model);
    CHECK(back.rig.skeleton.size() == 2);
    CHECK(near(blended(back, world_skinning_matrices(back))[5], {1, 2, 3}));
    CHECK(near(blended(back, world_skinning_matrices(back, bent))[5], {-1, 2, 3}));
}

TEST_CASE("nodes that share a mesh get their own weights, and a skin gains the joints that it lacked") {
    Document document = strip_document();
    document.json["skins"].push_back({{"joints", {0}}});
    document.attribute("JOINTS_0") = document.add("VEC4", std::vector<std::uint8_t>(24));
    document.json["nodes"].push_back({{"mesh", 0}, {"skin", 1}});
    Model model = document.read();
    model.rig.weights[11] = {{1, 1}};
    const Model back = rewritten(model);
    CHECK(back.rig.weights == model.rig.weights);
    CHECK(near(blended(back, world_skinning_matrices(back, bent))[11], {-1, 1.5, 0}));
}

TEST_CASE("a write that cannot be done says why and leaves nothing behind") {
    const TempDir folder;
    const Model model = strip_document().read();
    std::filesystem::create_directory(folder / "taken.glb");
    for (const std::string name : {"out.fbx", "nowhere/out.glb", "taken.glb"}) {
        CHECK_THROWS_AS(write_model(model, folder / name), InputError);
    }
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("real models keep their vertices, weights, clips and pictures" * doctest::skip(no_corpus())) {
    const TempDir folder;
    for (const std::string name : {"Fox.glb", "RobotExpressive.glb", "kaykit_knight.glb", "m2m_snake.glb",
                                   "makehuman_default.glb", "human_male.vrm"}) {
        INFO(name);
        const auto file = corpus_file("models").value_or("") / name;
        const Model model = read_model(file);
        write_model(model, folder / "out.glb", WeightUse::raw);
        const Model back = read_model(folder / "out.glb");
        CHECK(back.rig.mesh.positions == model.rig.mesh.positions);
        CHECK(back.rig.weights == model.rig.weights);
        Document before = split_glb(file);
        Document after = split_glb(folder / "out.glb");
        for (const std::string key :
             {"animations", "extensions", "images", "materials", "nodes", "skins", "textures"}) {
            CHECK_MESSAGE(before.json[key] == after.json[key], key);
        }
        for (const Json& image : before.json["images"]) {
            CHECK(view_bytes(before, image["bufferView"]) == view_bytes(after, image["bufferView"]));
        }
    }
}

} // namespace
} // namespace weightroom::test
