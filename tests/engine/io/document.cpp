#include "tests/engine/io/document.h"

#include <cstring>

#include "tests/support/complaint.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

std::string word(std::size_t value) {
    return {static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
            static_cast<char>(value >> 24)};
}

} // namespace

std::size_t Document::add_bytes(std::string_view bytes) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    json["buffers"][0]["byteLength"] = binary.size();
    return json["bufferViews"].size() - 1;
}

std::size_t Document::add_accessor(const std::string& type, std::size_t view, int component,
                                   std::size_t numbers, bool normalized) {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    json["accessors"].push_back({{"bufferView", view},
                                 {"componentType", component},
                                 {"type", type},
                                 {"count", numbers / width},
                                 {"normalized", normalized}});
    return json["accessors"].size() - 1;
}

std::string Document::glb() const {
    std::string text = json.dump();
    text.append((4 - text.size() % 4) % 4, ' ');
    return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
           word(binary.size()) + std::string("BIN\0", 4) + binary;
}

Model Document::read() const {
    const TempDir folder;
    write_text(folder / "model.glb", glb());
    return read_model(folder / "model.glb");
}

Document strip_document() {
    Document document{Json::parse(R"({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 2]}],
        "nodes": [{"name": "base", "children": [1]}, {"name": "upper", "translation": [0, 1, 0]}, {"mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1}]}],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": 4}]})")};
    document.add<float>("VEC3", {-0.5, 0, 0, 0.5, 0, 0, -0.5, 1, 0, 0.5, 1, 0, -0.5, 2, 0, 0.5, 2, 0});
    document.add<std::uint16_t>("SCALAR", {0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4});
    document.add<std::uint8_t>("VEC4",
                               {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    document.add<float>("VEC4",
                        {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    document.add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    return document;
}

Document split_glb(const std::filesystem::path& file) {
    const std::string bytes = read_text(file);
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes.at(12), sizeof length);
    return {Json::parse(bytes.substr(20, length)), bytes.substr(28 + length)};
}

std::string refusal_of(const std::filesystem::path& file) {
    return complaint([&] { read_model(file); });
}

std::string refusal_of_bytes(std::string_view bytes) {
    return complaint([&] { unpack_model(bytes); });
}

std::vector<Vec3> blended(const Model& model, std::span<const Affine> matrices) {
    std::vector<Vec3> positions(model.rig.weights.size());
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        for (const Influence& influence : model.rig.weights[vertex]) {
            positions[vertex] +=
                transform_point(matrices[influence.joint], model.rig.mesh.positions[vertex]) *
                influence.weight;
        }
    }
    return positions;
}

} // namespace weightroom::test
