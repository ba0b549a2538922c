#include <doctest/doctest.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <algorithm>

#include "tests/engine/io/document.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

constexpr const char* draco_name = "KHR_draco_mesh_compression";

void require(Document& document, const std::string& extension) {
    document.json["extensionsUsed"] = document.json["extensionsRequired"] = {extension};
}

/// The strip with its positions and indices compressed, as views 5 and 6, and nothing to fall back on.
Document meshopt_strip(const std::string& name) {
    Document document = strip_document();
    const Mesh mesh = document.read().rig.mesh;
    std::vector<unsigned char> packed(1000);
    const auto pack = [&](std::size_t view, std::size_t size, const char* mode, int count, int stride) {
        Json packing =
            document.json["bufferViews"][document.add_view(std::vector(&packed[0], &packed[size]))];
        packing.update({{"mode", mode}, {"count", count}, {"byteStride", stride}});
        document.json["bufferViews"][view].update({{"buffer", 1}, {"extensions", {{name, packing}}}});
    };
    pack(0, meshopt_encodeVertexBuffer(packed.data(), packed.size(), mesh.positions.data(), 6, 12),
         "ATTRIBUTES", 6, 12);
    pack(1, meshopt_encodeIndexBuffer(packed.data(), packed.size(), mesh.triangles[0].data(), 12),
         "TRIANGLES", 12, 2);
    document.json["buffers"].push_back({{"byteLength", 96}, {"extensions", {{name, {{"fallback", true}}}}}});
    require(document, name);
    return document;
}

/// The strip as Draco's stream, in view 5. Its weights are normalised bytes.
Document draco_strip(draco::MeshEncoderMethod method) {
    Document document = strip_document();
    const Rig rig = document.read().rig;
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(4);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int joints = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
    const int weights = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8);
    const std::uint8_t both[] = {0, 1, 0, 0};
    const std::uint8_t by_row[3][4] = {{255}, {204, 51}, {0, 255}};
    for (draco::FaceIndex face(0); face < 4; ++face) {
        const Triangle& t = rig.mesh.triangles[face.value()];
        const std::vector<Vec3>& p = rig.mesh.positions;
        builder.SetAttributeValuesForFace(positions, face, &p[t[0]], &p[t[1]], &p[t[2]]);
        builder.SetAttributeValuesForFace(joints, face, both, both, both);
        builder.SetAttributeValuesForFace(weights, face, by_row[t[0] / 2], by_row[t[1] / 2],
                                          by_row[t[2] / 2]);
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    mesh->attribute(weights)->set_normalized(true);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer stream;
    REQUIRE(encoder.EncodeMeshToBuffer(*mesh, &stream).ok());
    document.primitive()["extensions"][draco_name] = {
        {"bufferView", document.add_bytes({stream.data(), stream.size()})},
        {"attributes", {{"POSITION", positions}, {"JOINTS_0", joints}, {"WEIGHTS_0", weights}}}};
    for (std::size_t accessor = 0; accessor < 4; ++accessor) {
        document.json["accessors"][accessor].erase("bufferView");
    }
    document.json["accessors"][3].update({{"componentType", 5121}, {"normalized", true}});
    require(document, draco_name);
    return document;
}

void check_exports_plainly(const Model& model) {
    const TempDir folder;
    CHECK(write_model(model, folder / "out.glb").decompressed);
    CHECK(!says(split_glb(folder / "out.glb").json.dump(), "compression"));
    CHECK(read_model(folder / "out.glb").rig.mesh.positions == model.rig.mesh.positions);
    CHECK(unpack_model(packed_model(model)).rig.weights == model.rig.weights);
}

TEST_CASE("meshopt is decoded under either name, and an export no longer uses it") {
    const Mesh plain = strip_document().read().rig.mesh;
    for (const std::string name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const Model model = meshopt_strip(name).read();
        CHECK(model.rig.mesh.positions == plain.positions);
        REQUIRE(model.rig.mesh.triangles.size() == 4);
        CHECK(std::is_permutation(plain.triangles[3].begin(), plain.triangles[3].end(),
                                  model.rig.mesh.triangles[3].begin()));
        check_exports_plainly(model);
    }
}

TEST_CASE("Draco is decoded by either method, and an export no longer uses it") {
    for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        const Model model = draco_strip(method).read();
        REQUIRE(model.rig.weights.size() == 6);
        CHECK(model.rig.mesh.triangles.size() == 4);
        for (std::size_t vertex = 0; vertex < 6; ++vertex) {
            const float height = model.rig.mesh.positions[vertex].y;
            CHECK(weight_of(model.rig.weights[vertex], 1) == doctest::Approx(height == 1 ? 0.2 : height / 2));
        }
        check_exports_plainly(model);
    }
}

TEST_CASE("two Draco primitives may share accessors") {
    Document document = draco_strip(draco::MESH_EDGEBREAKER_ENCODING);
    document.json["meshes"][0]["primitives"].push_back(Json(document.primitive()));
    CHECK(document.read().rig.mesh.triangles.size() == 8);
}

TEST_CASE("every truncation of a compressed stream is refused, and no changed byte does worse") {
    const std::string packing = "/extensions/EXT_meshopt_compression";
    const std::vector<std::pair<Document, std::string>> streams{
        {meshopt_strip("EXT_meshopt_compression"), "/bufferViews/0" + packing},
        {meshopt_strip("EXT_meshopt_compression"), "/bufferViews/1" + packing},
        {draco_strip(draco::MESH_SEQUENTIAL_ENCODING), "/bufferViews/5"},
        {draco_strip(draco::MESH_EDGEBREAKER_ENCODING), "/bufferViews/5"}};
    for (const auto& stream : streams) {
        const Json::json_pointer range(stream.second);
        for (std::size_t at = 0; at < stream.first.json[range]["byteLength"]; ++at) {
            INFO(stream.second, " at ", at);
            Document cut = stream.first;
            cut.json[range]["byteLength"] = at;
            CHECK(!refusal_of_bytes(cut.glb()).empty());
            Document changed = stream.first;
            changed.binary.at(changed.json[range]["byteOffset"].get<std::size_t>() + at) ^= 0x15;
            CHECK_NOTHROW(refusal_of_bytes(changed.glb()));
        }
    }
}

TEST_CASE("compressed data that claims too much, or a newer codec, is refused before it is decoded") {
    Document draco = draco_strip(draco::MESH_EDGEBREAKER_ENCODING);
    const std::size_t vertex_count_at = draco.json["bufferViews"][5]["byteOffset"].get<std::size_t>() + 12;
    draco.binary.replace(vertex_count_at, 4, "\xFF\xFF\xFF\x7F");
    CHECK(says(refusal_of_bytes(draco.glb()), "4,000,000 vertices"));

    Document meshopt = meshopt_strip("KHR_meshopt_compression");
    meshopt.binary.at(meshopt.json["bufferViews"][5]["byteOffset"]) = '\xA1';
    CHECK(says(refusal_of_bytes(meshopt.glb()), "newer kind of meshopt"));
    meshopt.json["bufferViews"][0]["byteLength"] = 40'000'000'000;
    CHECK(says(refusal_of_bytes(meshopt.glb()), "bytes of data"));
}

} // namespace
} // namespace weightroom::test
