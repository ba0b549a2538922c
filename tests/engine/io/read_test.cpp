#include <doctest/doctest.h>

#include "engine/io/posing.h"
#include "tests/engine/io/document.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

const Influences halves{{0, 0.5F}, {1, 0.5F}};

Vec3 opening_position(const Model& model, VertexId vertex) {
    return blended(model, world_skinning_matrices(model))[vertex];
}

TEST_CASE("a skin is read with its joints, its weights, and normals from its shape") {
    const Rig rig = strip_document().read().rig;
    REQUIRE(rig.mesh.positions.size() == 6);
    CHECK(rig.mesh.triangles.size() == 4);
    CHECK(near(rig.mesh.normals[3], {0, 0, 1}));
    CHECK(rig.skeleton[1].name == "upper");
    CHECK(rig.skeleton[1].parent == JointId{0});
    CHECK(near(rig.skeleton[1].head, {0, 1, 0}));
    CHECK(rig.weights[2] == halves);
    CHECK(rig.weights[5] == Influences{{1, 1}});
}

TEST_CASE("strips, fans and lists without indices all face the same way") {
    Document document = strip_document();
    std::size_t expected = 4;
    SUBCASE("strip") {
        document.primitive().erase("indices");
        document.primitive()["mode"] = 5;
    }
    SUBCASE("fan") {
        document.primitive()["indices"] = document.add<std::uint8_t>("SCALAR", {0, 1, 3, 5, 4});
        document.primitive()["mode"] = 6;
        expected = 3;
    }
    SUBCASE("list") {
        document.primitive().erase("indices");
        document.attribute("POSITION") =
            document.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
        expected = 2;
    }
    const Mesh mesh = document.read().rig.mesh;
    CHECK(mesh.triangles.size() == expected);
    for (const Triangle& t : mesh.triangles) {
        CHECK(cross(mesh.positions[t[1]] - mesh.positions[t[0]], mesh.positions[t[2]] - mesh.positions[t[0]])
                  .z > 0);
    }
}

TEST_CASE("all weight sets are read, whatever their component type, and a joint named twice adds up") {
    Document document = strip_document();
    std::vector<std::uint8_t> bytes(24);
    std::vector<std::uint16_t> shorts(24);
    std::vector<std::uint16_t> joints(24, 1);
    bytes[0] = 51;
    shorts[2] = 13107;
    shorts[3] = 39321;
    document.attribute("WEIGHTS_0") = document.add("VEC4", bytes, true);
    document.attribute("JOINTS_1") = document.add("VEC4", joints);
    document.attribute("WEIGHTS_1") = document.add("VEC4", shorts, true);
    const Weights weights = document.read().rig.weights;
    CHECK(weight_of(weights[0], 0) == doctest::Approx(0.2));
    CHECK(weight_of(weights[0], 1) == doctest::Approx(0.8));
    CHECK(weights[1].empty());
}

TEST_CASE("a negative or NaN weight is left out, with a warning") {
    Document document = strip_document();
    std::vector<float> weights(24, 0.25F);
    weights[0] = -1;
    weights[1] = std::nanf("");
    document.attribute("WEIGHTS_0") = document.add("VEC4", weights);
    const Model model = document.read();
    CHECK(model.rig.weights[0] == Influences{{0, 0.5F}});
    REQUIRE(model.warnings.size() == 1);
    CHECK(model.warnings[0].find("2 weights") != std::string::npos);
}

TEST_CASE("quantised, interleaved and sparse positions are decoded") {
    Document document = strip_document();
    document.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    const std::size_t accessor = document.add<std::int8_t>(
        "VEC4", {-128, 0, 0, 9, 127, 0, 0, 9, -127, 64, 0, 9, 127, 64, 0, 9, -127, 127, 0, 9, 127, 127, 0, 9},
        true);
    document.json["bufferViews"].back()["byteStride"] = 4;
    const Json sparse = {
        {"count", 1},
        {"indices", {{"bufferView", document.add_view<std::uint16_t>({4})}, {"componentType", 5123}}},
        {"values", {{"bufferView", document.add_view<std::int8_t>({0, 127, 127})}}}};
    document.json["accessors"][accessor].update({{"type", "VEC3"}, {"sparse", sparse}});
    document.attribute("POSITION") = accessor;
    const std::vector<Vec3> positions = document.read().rig.mesh.positions;
    CHECK(near(positions[0], {-1, 0, 0}));
    CHECK(near(positions[3], {1, 64.0F / 127, 0}));
    CHECK(near(positions[4], {0, 1, 1}));
}

TEST_CASE("missing inverse binds are the identity, and the mesh node's own transform is ignored") {
    Document document = strip_document();
    document.json["skins"][0].erase("inverseBindMatrices");
    document.json["nodes"][2]["translation"] = {7, 7, 7};
    CHECK(near(opening_position(document.read(), 5), {0.5, 3, 0}));
}

TEST_CASE("a node's morph weights override the mesh's, and apply to the skin") {
    Document document = strip_document();
    document.primitive()["targets"] = {{{"POSITION", document.add("VEC3", std::vector<float>(18, 1))}}};
    document.json["meshes"][0]["weights"] = {0.5};
    CHECK(near(document.read().rig.mesh.positions[1], {1, 0.5, 0.5}));
    document.json["nodes"][2]["weights"] = {0.25};
    CHECK(near(document.read().rig.mesh.positions[1], {0.75, 0.25, 0.25}));
}

TEST_CASE("two skins over the same nodes become one skeleton in one space") {
    // The second skin lists the joints the other way round, and its mesh is stored at half size.
    Document document = strip_document();
    const std::size_t binds = document.add<float>("MAT4", {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, -1, 0, 1,
                                                           2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0,  0, 1});
    document.json["skins"].push_back({{"joints", {1, 0}}, {"inverseBindMatrices", binds}});
    document.json["nodes"].push_back({{"mesh", 0}, {"skin", 1}});
    const Rig rig = document.read().rig;
    CHECK(rig.skeleton.size() == 2);
    REQUIRE(rig.mesh.positions.size() == 12);
    CHECK(near(rig.mesh.positions[11], {1, 4, 0}));
    CHECK(rig.weights[11] == Influences{{0, 1}});
    CHECK(rig.mesh.triangles[4] == Triangle{6, 7, 8});
}

TEST_CASE("before any bind, the skin is every mesh but the props, where its node puts it") {
    Document document = strip_document();
    document.json["nodes"][2] = {{"mesh", 0}, {"translation", {0, 0, 3}}};
    document.json["nodes"].push_back({{"mesh", 0}});
    document.json["nodes"][1]["children"] = {3};
    const Rig rig = document.read().rig;
    REQUIRE(rig.mesh.positions.size() == 6);
    CHECK(near(rig.mesh.positions[5], {0.5, 2, 3}));
    CHECK(rig.weights == Weights(6));
}

TEST_CASE("with no skeleton every mesh is the skin, and only read_any_model takes the file") {
    const TempDir folder;
    Document document = strip_document();
    document.json.erase("skins");
    document.json["nodes"][2] = {{"mesh", 0}, {"translation", {0, 0, 3}}};
    document.json["animations"] = Json::parse(R"([{"samplers": [{"input": 5, "output": 6}],
        "channels": [{"sampler": 0, "target": {"node": 2, "path": "scale"}}]}])");
    document.add<float>("SCALAR", {0});
    document.add<float>("VEC3", {2, 2, 2});
    write_text(folder / "still.glb", document.glb());
    const Model model = read_any_model(folder / "still.glb");
    const PosedMesh posed =
        pose_model(model, {.clip = 0}, *make_cpu_backend(), SkinMethod::linear, WeightUse::raw);
    CHECK(near(posed.positions[5], {1, 4, 3}));
    CHECK(near(model.rig.mesh.positions[5], {0.5, 2, 3}));
    CHECK(says(refusal_of(folder / "still.glb"), "no skeleton"));
}

TEST_CASE("a skeleton of 1,024 joints is read") {
    Document document = strip_document();
    document.json["skins"][0].erase("inverseBindMatrices");
    for (std::size_t node = 3; node <= 1024; ++node) {
        document.json["nodes"].push_back(Json::object());
        document.json["nodes"][1]["children"].push_back(node);
        document.json["skins"][0]["joints"].push_back(node);
    }
    CHECK(document.read().rig.skeleton.size() == 1024);
}

TEST_CASE("the upright rig stands as the world has it, and turns the same way") {
    // An armature that scales by 2, lays +Y along -Z, and mirrors or not.
    for (const float flip : {1.0F, -1.0F}) {
        Document document = strip_document();
        document.json["nodes"].push_back(
            {{"children", {0}}, {"matrix", {2 * flip, 0, 0, 0, 0, 0, -2, 0, 0, 2, 0, 0, 5, 0, 0, 1}}});
        Model model = document.read();
        const Rig upright = upright_rig(model);
        CHECK(near(upright.mesh.positions[5], {5 + flip, 0, -4}));
        CHECK(near(upright.skeleton[1].head, {5, 0, -2}));
        CHECK(near(upright.mesh.normals[0], {0, 1, 0}));
        CHECK(near(vertex_normals(upright.mesh.positions, upright.mesh.triangles)[0], {0, 1, 0}));

        const Pose bent = pose_of({1, Axis::bend, 40});
        const Vec3 by_nodes = blended(model, world_skinning_matrices(model, {.motions = bent}))[5];
        model.rig = upright;
        CHECK(near(blended(model, skinning_matrices(upright.skeleton, bent))[5], by_nodes));
        CHECK(!near(by_nodes, upright.mesh.positions[5], 0.5F));
    }
}

TEST_CASE("a file that opens with its root turned still stands upright in its bind pose") {
    Document document = strip_document();
    document.json["nodes"][0]["rotation"] = {0, 0, 0.17364818, 0.98480775};
    CHECK(near(upright_rig(document.read()).mesh.positions[5], {0.5, 2, 0}));
}

TEST_CASE("a .gltf finds its buffer beside it, and opens without its texture") {
    const TempDir folder;
    Document document = strip_document();
    document.json["buffers"][0]["uri"] = "my%20data.bin";
    document.json["images"] = {{{"uri", "lost.png"}}};
    write_text(folder / "my data.bin", document.binary);
    write_text(folder / "model.gltf", "\xEF\xBB\xBF\n" + document.json.dump());
    const Model model = read_model(folder / "model.gltf");
    CHECK(model.rig.weights[2] == halves);
    REQUIRE(model.warnings.size() == 1);
    CHECK(model.warnings[0].find("lost.png") != std::string::npos);
}

} // namespace
} // namespace weightroom::test
