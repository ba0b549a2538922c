#include <doctest/doctest.h>

#include "tests/engine/io/document.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

using namespace std::string_literals;

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

/// Seen from +Z. A triangle that faces away counts as a failure.
float area_of(const Mesh& mesh) {
    float area = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 first = mesh.positions[triangle[0]];
        const float twice = cross(mesh.positions[triangle[1]] - first, mesh.positions[triangle[2]] - first).z;
        CHECK(twice > 0);
        area += twice / 2;
    }
    return area;
}

TEST_CASE("an OBJ's vertices keep their numbers, and the copies for a seam come last") {
    const Model model =
        unpack_model("v 9 9 9\n" + square + "vt 0 0\nvt 1 1\nf 5/1 2/1 3/1\nf -3/2 -2/1 -1/1\n");
    CHECK(model.rig.skeleton.size() == 0);
    CHECK(model.rig.mesh.positions ==
          std::vector<Vec3>{{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {1, 0, 0}});
    CHECK(model.rig.mesh.triangles == std::vector<Triangle>{{4, 1, 2}, {5, 3, 4}});
}

TEST_CASE("concave quads and n-gons are covered exactly, from whichever corner they start") {
    const std::vector<std::pair<std::vector<std::string>, float>> shapes{
        {{"0 0", "1 3", "2 0", "1 9"}, 6}, {{"0 0", "3 0", "3 2", "2 2", "2 1", "1 1", "1 2", "0 2"}, 5}};
    for (const auto& shape : shapes) {
        const std::size_t count = shape.first.size();
        for (std::size_t start = 0; start < count; ++start) {
            std::string vertices;
            std::string face = "f";
            for (std::size_t at = 0; at < count; ++at) {
                vertices += "v " + shape.first[at] + " 0\n";
                face += " " + std::to_string((start + at) % count + 1);
            }
            CHECK(area_of(unpack_model(vertices + face).rig.mesh) == doctest::Approx(shape.second));
        }
    }
}

TEST_CASE("an OBJ reads the same however its text was saved") {
    const std::string plain = square + "f 1 2 3 4\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : plain) {
        wide += {letter, '\0'};
    }
    for (const std::string& text :
         {wide, "\xEF\xBB\xBF" + plain, "# caf\xE9\no caf\xE9\n" + plain,
          "v\t0 0 0\r\n  v +1.0 0 0 1\rv 1e0 1 0 # top\r\n\r\nv 0 1 0\nf 1 2 \\\n 3 4"s}) {
        CHECK(area_of(unpack_model(text).rig.mesh) == 1);
    }
}

TEST_CASE("an OBJ's faults are refused by line, and no truncation of it gives more than an error") {
    CHECK(says(refusal_of_bytes(square + "v 0,5 1 2\nf 1 2 3"), "line 5 has \"0,5\""));
    CHECK(says(refusal_of_bytes(square + "v nan 1 2\nf 1 2 3"), "not a number"));
    CHECK(says(refusal_of_bytes(square + "\nf 1 2 5"), "line 6 uses vertex 5"));
    CHECK(says(refusal_of_bytes(square + "f 0 1 2"), "uses vertex 0"));
    CHECK(says(refusal_of_bytes(square), "no faces"));
    const std::string whole = square + "vt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1";
    for (std::size_t length = 1; length < whole.rfind('3'); ++length) {
        CHECK(!refusal_of_bytes(whole.substr(0, length)).empty());
    }
}

TEST_CASE("an OBJ's objects, colours and textures go into an export, a TGA as a PNG") {
    const TempDir folder;
    write_text(folder / "two.obj", "mtllib My Paints.mtl\n" + square +
                                       "vt 0.25 0.25\no Left\nusemtl red\nf 1 2 3\nusemtl lost\nf 1 2 4\n"
                                       "o Right\nusemtl cloth\nf 1/1 3/1 4/1\n");
    CHECK(says(read_any_model(folder / "two.obj").warnings.at(0), "My Paints.mtl"));
    write_text(folder / "my paints.MTL",
               "newmtl red\nKd 1 0 0.5\nnewmtl lost\nmap_Kd lost.png\n"
               "newmtl cloth\nmap_Kd -s 1 1 1 -clamp on D:\\art\\my cloth.tga\n");
    write_text(folder / "my cloth.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0RGB"s);
    const Model model = read_any_model(folder / "two.obj");
    REQUIRE(model.warnings.size() == 1);
    CHECK(says(model.warnings[0], "lost.png"));

    convert_model(model, folder / "out.glb");
    Document out = split_glb(folder / "out.glb");
    CHECK(out.json["nodes"][1]["name"] == "Right");
    CHECK(out.json["meshes"][0]["primitives"].size() == 2);
    CHECK(out.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] == Json{1, 0, 0.5, 1});
    CHECK(out.json["meshes"][1]["primitives"][0]["material"] == 2);
    CHECK(out.json["materials"][2]["pbrMetallicRoughness"]["baseColorTexture"]["index"] == 0);
    CHECK(out.json["images"][0]["mimeType"] == "image/png");
    const std::array flipped_uv{0.25F, 0.75F};
    CHECK(says(out.binary, {reinterpret_cast<const char*>(flipped_uv.data()), sizeof flipped_uv}));
    CHECK(!out.json.contains("skins"));
}

} // namespace
} // namespace weightroom::test
