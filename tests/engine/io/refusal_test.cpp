#include <doctest/doctest.h>

#include "engine/io/posing.h"
#include "tests/engine/io/document.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

void check_refused(const std::filesystem::path& file, std::string_view cause) {
    const std::string message = refusal_of(file);
    INFO(message, " should say: ", cause);
    CHECK(message.starts_with(file.string() + ": "));
    CHECK(message.find(cause) != std::string::npos);
}

void check_bytes_refused(std::string_view bytes, std::string_view cause) {
    const TempDir folder;
    write_text(folder / "model.glb", bytes);
    check_refused(folder / "model.glb", cause);
}

Document animated_strip() {
    Document document = strip_document();
    const Json sampler = {{"input", document.add<float>("SCALAR", {0, 1})},
                          {"output", document.add<float>("VEC3", {0, 1, 0, 0, 2, 0})}};
    const Json channel = {{"sampler", 0}, {"target", {{"node", 1}, {"path", "translation"}}}};
    document.json["animations"] = {{{"samplers", {sampler}}, {"channels", {channel}}}};
    return document;
}

TEST_CASE("a missing file and a folder are named as such") {
    const TempDir folder;
    check_refused(folder / "nothing.glb", "no such file");
    check_refused(folder.path(), "a folder");
}

TEST_CASE("a file that is no model is named for what it looks like") {
    check_bytes_refused("", "empty");
    check_bytes_refused("BLENDER-v304", "a Blender file");
    check_bytes_refused("\x89PNG\r\n", "PNG");
    check_bytes_refused("PK\x03\x04", "zip");
    check_bytes_refused("version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
    check_bytes_refused("Dear diary", "not glTF");
    check_bytes_refused(R"({"name": "a package"})", "not glTF");
    check_bytes_refused(R"({"asset": {"version": "1.0"}})", "only 2.0");
    check_bytes_refused("{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}", "nested");
}

TEST_CASE("every truncation of a GLB, and of its JSON alone, is called cut off") {
    const Document document = strip_document();
    for (const std::string& whole : {document.glb(), document.json.dump()}) {
        for (std::size_t length = 1; length < whole.size(); ++length) {
            check_bytes_refused(whole.substr(0, length), "cut off");
        }
    }
}

TEST_CASE("a missing or short .bin is named") {
    const TempDir folder;
    Document document = strip_document();
    document.json["buffers"][0]["uri"] = "data.bin";
    write_text(folder / "model.gltf", document.json.dump());
    check_refused(folder / "model.gltf", "\"data.bin\", which is missing");
    write_text(folder / "data.bin", document.binary.substr(4));
    check_refused(folder / "model.gltf", "\"data.bin\" is cut off");
}

TEST_CASE("a file past the limit is refused by its size") {
    const TempDir folder;
    write_text(folder / "huge.glb", "glTF");
    std::filesystem::resize_file(folder / "huge.glb", std::uintmax_t{1} << 36);
    check_refused(folder / "huge.glb", "limit of 1,073,741,824 bytes");
}

TEST_CASE("each broken rule has its own cause") {
    struct Damage {
        const char* where;
        Json value;
        const char* cause;
    };
    const std::vector<Damage> damages{{"/skins", Json::array(), "skin 0"},
                                      {"/accessors/0/count", 4'000'001, "limit of 4,000,000 vertices"},
                                      {"/accessors/1/count", 36'000'003, "limit of 12,000,000 triangles"},
                                      {"/accessors/6/count", 50'000'001, "animation keys"},
                                      {"/skins/0/joints", std::vector<int>(4097), "limit of 4,096 joints"},
                                      {"/buffers/0/byteLength", 2'000'000'000, "bytes of data"},
                                      {"/nodes/1/children", {0}, "cycle"},
                                      {"/nodes/2/children", {1}, "two parents"},
                                      {"/nodes/1/translation", {1, 2}, "malformed transform"},
                                      {"/nodes/2/mesh", 4, "mesh 4"},
                                      {"/nodes/2/skin", 1, "skin 1"},
                                      {"/skins/0/joints", {0, 9}, "node 9"},
                                      {"/skins/0/joints", {0}, "weighted to joint 1"},
                                      {"/accessors/4/count", 1, "inverse bind matrices"},
                                      {"/accessors/0/count", 7, "run past the end"},
                                      {"/accessors/0/count", 5, "uses vertex 5"},
                                      {"/accessors/3/count", 5, "5 sets of weights"},
                                      {"/accessors/0/type", "VEC2", "wrong type"},
                                      {"/accessors/6/count", 1, "one value for each key"},
                                      {"/bufferViews/0/byteOffset", 100'000, "past the end of its buffer"},
                                      {"/meshes/0/primitives/0/mode", 0, "no triangles"},
                                      {"/extensionsRequired", {"ACME_magic"}, "ACME_magic"}};
    for (const Damage& damage : damages) {
        Document document = animated_strip();
        document.json[Json::json_pointer(damage.where)] = damage.value;
        check_bytes_refused(document.glb(), damage.cause);
    }

    Document document = strip_document();
    std::vector<float> positions(18, 1);
    positions[7] = std::nanf("");
    document.attribute("POSITION") = document.add("VEC3", positions);
    check_bytes_refused(document.glb(), "entry 2 of its vertex positions is not a number");
}

TEST_CASE("with any one value of the JSON spoilt, a file is refused, or else can be posed and written") {
    const TempDir folder;
    const Document sound = animated_strip();
    const Json values = sound.json.flatten();
    const std::vector<Json> spoilers{
        -2, 0, 3, 77, 2'147'483'647, 18'446'744'073'709'551'615ULL, 1e300, "x", nullptr, Json::array()};
    std::size_t refused = 0;
    for (const auto& value : values.items()) {
        for (const Json& spoiler : spoilers) {
            INFO(value.key(), " = ", spoiler.dump());
            Document document = sound;
            document.json[Json::json_pointer(value.key())] = spoiler;
            write_text(folder / "model.glb", document.glb());
            if (!refusal_of(folder / "model.glb").empty()) {
                ++refused;
                continue;
            }
            const Model model = read_model(folder / "model.glb");
            const ModelPose pose{.clip = model.clips.empty() ? std::nullopt : std::optional<std::size_t>(0)};
            CHECK(std::isfinite(length(blended(model, world_skinning_matrices(model, pose)).back())));
            write_model(model, folder / "again.glb");
            CHECK(read_model(folder / "again.glb").rig.mesh.positions == model.rig.mesh.positions);
        }
    }
    CHECK(refused > values.size());
}

} // namespace
} // namespace weightroom::test
