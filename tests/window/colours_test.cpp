#include <doctest/doctest.h>
#include <glad/gl.h>
#include <stb_image_write.h>

#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/window/booth.h"

namespace weightroom::test {
namespace {

using Texel = std::array<std::uint8_t, 4>;
constexpr Texel red{255, 0, 0, 255};
constexpr Texel green{0, 255, 0, 255};
constexpr Texel blue{0, 0, 255, 255};
constexpr Texel yellow{255, 255, 0, 255};
constexpr Texel clear_green{0, 255, 0, 0};

void append_to(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
}

std::string png_file(int width, const std::vector<Texel>& texels) {
    std::string bytes;
    stbi_write_png_to_func(append_to, &bytes, width, static_cast<int>(texels.size()) / width, 4,
                           texels.data(), 0);
    return bytes;
}

Json& material_of(Document& document) {
    document.primitive()["material"] = 0;
    return document.json["materials"][0];
}

Json& texture_use(Document& document) {
    return material_of(document)["pbrMetallicRoughness"]["baseColorTexture"];
}

/// The strip with an image laid upright on it, unfiltered.
Document textured(const std::string& image = png_file(2, {red, green, blue, yellow})) {
    Document document = strip_document();
    document.attribute("TEXCOORD_0") = document.add<float>("VEC2", {0, 1, 1, 1, 0, 0.5, 1, 0.5, 0, 0, 1, 0});
    document.json["images"][0] = {
        {"bufferView", document.add_bytes(image)}, {"mimeType", "image/png"}, {"name", "coat"}};
    document.json["samplers"][0] = {{"magFilter", 9728}};
    document.json["textures"][0] = {{"source", 0}, {"sampler", 0}};
    texture_use(document) = {{"index", 0}};
    return document;
}

/// The hues of the strip's quarters, in reading order.
std::string quarters(Booth& booth) {
    return {booth.hue(-0.25, 1.5), booth.hue(0.25, 1.5), booth.hue(-0.25, 0.5), booth.hue(0.25, 0.5)};
}

std::string quarters(const Document& document) {
    Booth booth(document);
    return quarters(booth);
}

int live_textures() {
    int count = 0;
    for (GLuint name = 1; name < 100; ++name) {
        count += glIsTexture(name);
    }
    return count;
}

} // namespace

TEST_CASE("a texture shows its texels in their places, until clay or weights are asked for") {
    Booth booth(textured());
    CHECK(booth.outfit->warnings.empty());
    CHECK(quarters(booth) == "rgby");
    booth.set({}, {.own_colours = false});
    CHECK(quarters(booth) == "cccc");
    booth.set({}, {.view = View::weights, .joint = 1});
    CHECK(booth.hue(-0.25, 1.9) == 'y');
    booth.set();
    CHECK(quarters(booth) == "rgby");
}

TEST_CASE("a texture follows its set of coordinates, its transform and its wrap mode") {
    Document document = textured();
    Json& transform = texture_use(document)["extensions"]["KHR_texture_transform"];
    document.attribute("TEXCOORD_1") =
        document.add<std::uint8_t>("VEC2", {255, 255, 0, 255, 255, 128, 0, 128, 255, 0, 0, 0}, true);
    texture_use(document)["texCoord"] = 1;
    CHECK(quarters(document) == "gryb");
    transform = {{"texCoord", 0}, {"offset", {0, 0.5}}};
    CHECK(quarters(document) == "byrg");
    // The extension's own example: a quarter turn, which takes (u, v) to (v, 1 - u).
    transform = {{"texCoord", 0}, {"offset", {0, 1}}, {"rotation", 1.5708}};
    CHECK(quarters(document) == "bryg");
    transform = {{"texCoord", 0}, {"offset", {1, 0}}};
    document.json["samplers"][0]["wrapS"] = 33648;
    CHECK(quarters(document) == "gryb");
    document.json["samplers"][0]["wrapS"] = 33071;
    CHECK(quarters(document) == "ggyy");
}

TEST_CASE(
    "a texture is found in a JPEG, in a data URI, and in specular-glossiness, unlit and MToon materials") {
    std::string jpeg;
    stbi_write_jpg_to_func(append_to, &jpeg, 1, 1, 4, blue.data(), 95);
    CHECK(quarters(textured(jpeg)) == "bbbb");

    Document embedded = textured(); // The URI holds one red pixel.
    embedded.json["images"][0] = {
        {"uri",
         "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/"
         "pLvAAAAAElFTkSuQmCC"}};
    CHECK(quarters(embedded) == "rrrr");

    Document glossy = textured();
    material_of(glossy) = Json::parse(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseTexture": {"index": 0}, "diffuseFactor": [1, 0, 1, 1]}}})");
    CHECK(quarters(glossy) == "r-br");

    Document toon = textured();
    toon.attribute("COLOR_0") = toon.add("VEC3", std::vector<float>(18, 0));
    material_of(toon)["extensions"] = {{"VRMC_materials_mtoon", Json::object()},
                                       {"KHR_materials_unlit", Json::object()}};
    CHECK(quarters(toon) == "rgby");
}

TEST_CASE("half the light looks the same as a factor, a vertex colour, an sRGB texel and a fine chequer") {
    Document factor = strip_document();
    material_of(factor)["pbrMetallicRoughness"]["baseColorFactor"] = {0.5, 0.5, 0.5, 1};
    const int expected = Booth(factor).at(0, 1).green;
    CHECK(expected < Booth(textured(png_file(1, {{255, 255, 255, 255}}))).at(0, 1).green - 40);

    Document coloured = strip_document();
    coloured.attribute("COLOR_0") = coloured.add("VEC4", std::vector<std::uint16_t>(24, 32768), true);
    std::vector<Texel> chequer;
    for (int at = 0; at < 256 * 256; ++at) {
        const auto level = static_cast<std::uint8_t>(255 * ((at + at / 256) % 2));
        chequer.push_back({level, level, level, 255});
    }
    for (const Document& document :
         {coloured, textured(png_file(1, {{188, 188, 188, 255}})), textured(png_file(256, chequer))}) {
        CHECK(std::abs(Booth(document).at(0, 1).green - expected) <= 2);
    }
}

TEST_CASE("a cut-out is see-through, a blend is half so, and an opaque material ignores alpha") {
    Document document = textured(png_file(2, {red, clear_green, {255, 0, 0, 100}, {255, 0, 0, 160}}));
    CHECK(quarters(document) == "rgrr");
    material_of(document)["alphaMode"] = "MASK";
    CHECK(quarters(document) == "r--r");
    material_of(document)["alphaCutoff"] = 0.3;
    CHECK(quarters(document) == "r-rr");

    material_of(document)["alphaMode"] = "BLEND";
    Booth booth(document);
    const Rgb wall = booth.at(-0.75, 0.5);
    CHECK(booth.hue(0.25, 1.5) == '-');
    CHECK(std::abs(booth.at(-0.25, 0.5).red - std::lerp(wall.red, booth.at(-0.25, 1.5).red, 100.0 / 255)) <=
          3);
}

TEST_CASE("the edge of a cut-out takes no colour from its clear side") {
    Document document = textured(png_file(2, {red, clear_green}));
    document.json["samplers"][0] = {{"magFilter", 9729}};
    material_of(document)["alphaMode"] = "MASK";
    material_of(document)["alphaCutoff"] = 0.1;
    Booth booth(document);
    CHECK(std::abs(booth.at(0, 1).green - booth.at(-0.25, 1).green) <= 2);
    CHECK(std::abs(booth.at(0, 1).red - booth.at(-0.25, 1).red) <= 2);
}

TEST_CASE("only a double-sided material shows from behind, even where its nodes mirror the model") {
    for (const bool both : {false, true}) {
        Document document = textured(png_file(1, {red}));
        material_of(document)["doubleSided"] = both;
        document.json["nodes"][0]["scale"] = {both ? 1 : -1, 1, 1};
        Booth booth(document);
        CHECK(booth.hue(0, 1) == 'r');
        booth.camera.yaw_degrees = 180;
        booth.set();
        CHECK(booth.hue(0, 1) == (both ? 'r' : '-'));
    }
}

TEST_CASE("a texture that cannot be used gives one warning, and the base colour shows") {
    const std::string png = png_file(2, {red, green, blue, yellow});
    std::string huge = png;
    huge.replace(16, 8, std::string("\0\0\x30\0\0\0\x30\0", 8));
    const auto with = [](const char* place, const Json& value) {
        Document document = textured();
        document.json[Json::json_pointer(place)] = value;
        return document;
    };
    const char* const uvs = "/meshes/0/primitives/0/attributes/TEXCOORD_0";
    std::vector<std::pair<Document, std::string>> cases{
        {textured(png.substr(0, 45)), "Image \"coat\" is damaged"},
        {textured("RIFF....WEBP"), "is not a PNG or a JPEG"},
        {textured(huge), "too large at 12288×12288"},
        {with("/images/0", {{"uri", "gone.png"}}), "\"gone.png\" is missing"},
        {with("/images/0/bufferView", 99), "buffer view 99"},
        {with("/textures/0/source", -1), "image -1"},
        {with("/textures/0/sampler", 7), "sampler 7"},
        {with("/textures", "none"), "without its texture"},
        {with("/materials/0/pbrMetallicRoughness/baseColorTexture/index", 1), "texture 1"},
        {with("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", 3), "no TEXCOORD_3"},
        {with(uvs, 99), "accessor 99"},
        {with(uvs, 0), "wrong type"},
        {with("/accessors/5/count", 5), "5 texture coordinates"}};
    for (auto& test : cases) {
        CAPTURE(test.second);
        material_of(test.first)["pbrMetallicRoughness"]["baseColorFactor"] = {0, 1, 0, 1};
        Booth booth(test.first);
        std::vector<std::string> warnings = booth.outfit->model->warnings;
        warnings.insert(warnings.end(), booth.outfit->warnings.begin(), booth.outfit->warnings.end());
        REQUIRE(warnings.size() == 1);
        CHECK_MESSAGE(warnings[0].find(test.second) != std::string::npos, warnings[0]);
        CHECK(quarters(booth) == "gggg");
    }
}

TEST_CASE("a damaged material or a bad index to one gives a warning, and clay") {
    Document short_colour = strip_document();
    material_of(short_colour)["pbrMetallicRoughness"]["baseColorFactor"] = {1, 0};
    Document no_material = strip_document();
    no_material.primitive()["material"] = 4;
    Document few_colours = strip_document();
    few_colours.attribute("COLOR_0") = few_colours.add<float>("VEC3", {1, 0, 0});
    for (const Document& document : {short_colour, no_material, few_colours}) {
        Booth booth(document);
        CHECK(booth.outfit->warnings.size() == 1);
        CHECK(quarters(booth) == "cccc");
    }
}

TEST_CASE("an image larger than a picture needs is made smaller, and keeps its colours") {
    std::vector<Texel> texels(5000, red);
    texels.resize(10000, blue);
    Booth booth(textured(png_file(10000, texels)));
    CHECK(booth.outfit->images.at(0).size == PixelSize{2500, 1});
    CHECK(quarters(booth) == "rbrb");
}

TEST_CASE("two stages in one outfit share its texture") {
    Booth booth(textured());
    const Framing framing{.camera = booth.camera, .size = {32, 32}};
    booth.stage.draw(framing);
    const int with_one = live_textures();
    Stage second(booth.graphics);
    second.dress(booth.outfit);
    second.set(booth.body, booth.weights, {});
    second.draw(framing);
    CHECK(live_textures() == with_one + 1); // Its own picture.
}

TEST_CASE("render shows colours unless asked for clay, and warns of a texture that it cannot show") {
    const TempDir folder;
    const auto render = [&](const Document& document, const std::vector<std::string>& flags) {
        write_text(folder / "in.glb", document.glb());
        std::vector<std::string> words{"render", folder / "in.glb", "-o", folder / "out.png", "--size", "64"};
        words.insert(words.end(), flags.begin(), flags.end());
        const Outcome outcome = run_weightroom(words);
        REQUIRE(outcome.status == 0);
        return std::pair(hue_of(colour_at(read_picture(folder / "out.png"), 0.5)), outcome.err);
    };
    CHECK(render(textured(png_file(1, {blue})), {}).first == 'b');
    CHECK(render(textured(png_file(1, {blue})), {"--clay"}).first == 'c');
    CHECK(render(textured("junk"), {}).second.find("in.glb: Image \"coat\"") != std::string::npos);
}

} // namespace weightroom::test
