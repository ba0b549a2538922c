#include <doctest/doctest.h>
#include <fmt/core.h>

#include "engine/error.h"
#include "engine/io/posing.h"
#include "tests/engine/io/document.h"
#include "tests/support/files.h"

namespace weightroom::test {
namespace {

/// `strip_document` as an ASCII FBX in centimetres, with a third joint, "tip", that holds no weights. Its
/// clip turns "upper" by 90° about Z in one second. The fields are lines to add.
struct StripFbx {
    std::string settings;
    std::string upper_properties;
    std::string mesh_properties;
    std::string objects;
    std::string connections;
    bool skinned = true;

    std::string text() const {
        return R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXVersion: 7400
}
GlobalSettings:  {
    Properties70:  {
)" + settings + R"(
    }
}
Objects:  {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *18 {
            a: -50,0,0,50,0,0,-50,100,0,50,100,0,-50,200,0,50,200,0
        }
        PolygonVertexIndex: *8 {
            a: 0,1,3,-3,2,3,5,-5
        }
        LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 {
                a: 0
            }
        }
        Layer: 0 {
            LayerElement:  {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
    }
)" + model(2, "strip", "Mesh", mesh_properties) +
               model(3, "base", "LimbNode", "") +
               model(4, "upper", "LimbNode", vector("Lcl Translation", "0,100,0") + upper_properties) +
               model(5, "tip", "LimbNode", vector("Lcl Translation", "0,100,0")) + R"(
    Deformer: 6, "Deformer::", "Skin" {
    }
)" + cluster(7, "0,1,2,3", "1,1,0.5,0.5", 0) +
               cluster(8, "2,3,4,5", "0.5,0.5,1,1", 100) + R"(
    AnimationStack: 9, "AnimStack::bend", "" {
    }
    AnimationLayer: 10, "AnimLayer::", "" {
    }
    AnimationCurveNode: 11, "AnimCurveNode::R", "" {
    }
    AnimationCurve: 12, "AnimCurve::", "" {
        KeyTime: *2 {
            a: 0,46186158000
        }
        KeyValueFloat: *2 {
            a: 0,90
        }
    }
)" + objects + R"(
}
Connections:  {
    C: "OO",1,2
    C: "OO",2,0
    C: "OO",3,0
    C: "OO",4,3
    C: "OO",5,4
    C: "OO",7,6
    C: "OO",8,6
    C: "OO",3,7
    C: "OO",4,8
    C: "OO",10,9
    C: "OO",11,10
    C: "OP",11,4, "Lcl Rotation"
    C: "OP",12,11, "d|Z"
)" + (skinned ? "C: \"OO\",6,1\n" : "") +
               connections + "\n}";
    }

    Model read() const { return unpack_model(text()); }

    static std::string vector(std::string_view name, std::string_view numbers) {
        return fmt::format("P: \"{}\", \"Vector3D\", \"Vector\", \"\",{}\n", name, numbers);
    }

    static std::string model(int id, std::string_view name, std::string_view kind,
                             const std::string& properties) {
        return fmt::format("Model: {}, \"Model::{}\", \"{}\" {{\nProperties70:  {{\n{}}}\n}}\n", id, name,
                           kind, properties);
    }

    static std::string cluster(int id, std::string_view vertices, std::string_view weights, int height) {
        const auto lift = [](int by) {
            return fmt::format("*16 {{\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,{},0,1\n}}", by);
        };
        return fmt::format(
            "Deformer: {}, \"SubDeformer::\", \"Cluster\" {{\nIndexes: *4 {{\na: {}\n}}\n"
            "Weights: *4 {{\na: {}\n}}\nTransform: {}\nTransformLink: {}\n}}\n",
            id, vertices, weights, lift(-height), lift(height));
    }
};

/// Vertices are numbered as the faces first use them, which puts the strip's top right corner here.
constexpr std::size_t top_right = 4;

Vec3 corner_at(const Model& model, const ModelPose& pose = {}) {
    return blended(model, world_skinning_matrices(model, pose))[top_right];
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("an FBX is read in metres, with all its bones, its weights and its clip") {
    const Model model = StripFbx{}.read();
    REQUIRE(model.rig.skeleton.size() == 3);
    CHECK(model.rig.skeleton[2].name == "tip");
    CHECK(near(model.rig.skeleton[2].head, {0, 2, 0}));
    CHECK(model.rig.mesh.positions.size() == 6);
    CHECK(model.rig.mesh.triangles.size() == 4);
    CHECK(model.rig.weights[2] == Influences{{0, 0.5F}, {1, 0.5F}});
    CHECK(model.clips.at(0).name == "bend");
    CHECK(near(corner_at(model), {0.5, 2, 0}));
    CHECK(near(corner_at(model, {.clip = 0, .seconds = 1}), {-1, 1.5, 0}));
}

TEST_CASE("an FBX's unit and axes become metres with Y up") {
    const Model model = StripFbx{.settings = R"(P: "UnitScaleFactor", "double", "Number", "",2.54
        P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1)"}
                            .read();
    CHECK(near(corner_at(model), Vec3{50, 0, -200} * 0.0254F));
    CHECK(near(corner_at(model, {.clip = 0, .seconds = 1}), Vec3{-100, 0, -150} * 0.0254F));
}

TEST_CASE("pivots, pre- and post-rotations and a mesh's own offset apply at rest and in a clip") {
    const auto turned = [](Vec3 pivot, float degrees) {
        return pivot + rotate(turn_about({0, 0, 1}, degrees), Vec3{0.5, 2, 0} - pivot);
    };
    const std::string turns =
        StripFbx::vector("PreRotation", "0,0,50") + StripFbx::vector("PostRotation", "0,0,30");
    for (const bool with_pivot : {false, true}) {
        INFO("with a pivot: ", with_pivot);
        const Model model =
            StripFbx{.upper_properties =
                         turns + (with_pivot ? StripFbx::vector("RotationPivot", "0,50,0") : "")}
                .read();
        const Vec3 pivot{0, with_pivot ? 1.5F : 1, 0};
        CHECK(model.rig.skeleton.size() == 3);
        CHECK(near(corner_at(model), turned(pivot, 20)));
        CHECK(near(corner_at(model, {.clip = 0, .seconds = 0.5}), turned(pivot, 65)));
    }
    const Model offset =
        StripFbx{.mesh_properties = StripFbx::vector("GeometricTranslation", "0,0,25")}.read();
    CHECK(near(corner_at(offset, {.clip = 0, .seconds = 1}), {-1, 1.5, 0.25}));
}

TEST_CASE("an FBX's mesh and bones stay distinct when they share a name") {
    std::string text = StripFbx{}.text();
    for (const std::string name : {"Model::strip", "Model::base", "Model::upper"}) {
        text = replaced(text, name, "Model::tip");
    }
    const Model model = unpack_model(text);
    REQUIRE(model.rig.skeleton.size() == 3);
    CHECK(model.rig.skeleton[1].name == "tip");
    CHECK(model.rig.weights == StripFbx{}.read().rig.weights);
    CHECK(near(corner_at(model, {.clip = 0, .seconds = 1}), {-1, 1.5, 0}));
}

TEST_CASE("an FBX whose mesh is not bound to its bones has a skeleton and no weights") {
    const Model model = StripFbx{.skinned = false}.read();
    CHECK(model.rig.skeleton.size() == 3);
    CHECK(near(model.rig.mesh.positions[top_right], {0.5, 2, 0}));
    CHECK(model.rig.weights == Weights(6));
}

TEST_CASE("an FBX's texture is taken from inside it, or found beside it, or missed with a warning") {
    const TempDir folder;
    StripFbx fbx{.objects = R"(Material: 20, "Material::Cloth", "" {
                     ShadingModel: "phong"
                 }
                 Texture: 21, "Texture::cloth", "" {
                     RelativeFilename: "C:\Users\Art\cloth.png"
                 }
                 )",
                 .connections = "C: \"OO\",20,2\nC: \"OP\",21,20, \"DiffuseColor\"\n"};
    std::string picture;
    SUBCASE("missing") {}
    SUBCASE("loose") {
        picture = "\x89PNG loose";
        std::filesystem::create_directory(folder / "strip.fbm");
        write_text(folder / "strip.fbm/Cloth.PNG", picture);
    }
    SUBCASE("embedded") {
        picture = "\x89PNG inner";
        fbx.objects += R"(Video: 22, "Video::cloth", "Clip" {
                              RelativeFilename: "C:\Users\Art\cloth.png"
                              Content: "iVBORyBpbm5lcg=="
                          })";
        fbx.connections += "C: \"OO\",22,21";
    }
    write_text(folder / "strip.fbx", fbx.text());
    const Model model = read_model(folder / "strip.fbx");
    write_model(model, folder / "out.glb");
    Document out = split_glb(folder / "out.glb");
    CHECK(out.json["materials"][0]["name"] == "Cloth");
    CHECK(model.warnings.size() == (picture.empty() ? 1 : 0));
    CHECK(out.json["images"].size() == (picture.empty() ? 0 : 1));
    CHECK(out.binary.find(picture) != std::string::npos);
}

TEST_CASE("every truncation of an ASCII FBX is called cut off") {
    const std::string whole = StripFbx{}.text();
    for (std::size_t length = whole.find("FBXVersion: 7400") + 16; length < whole.size(); ++length) {
        CHECK_MESSAGE(says(refusal_of_bytes(whole.substr(0, length)), "cut off"), length);
    }
}

TEST_CASE("a damaged or outsize FBX is refused, even where it would crash Assimp") {
    const std::string sound = StripFbx{}.text();
    CHECK(says(refusal_of_bytes(replaced(sound, "7400", "6100")), "older than"));
    CHECK(says(refusal_of_bytes(replaced(sound, "Vertices: *18", "Vertices: *12000003")),
               "4,000,000 vertices"));
    CHECK(says(refusal_of_bytes(replaced(sound, "a: -50,", "a: nan,")), "not a number"));
    CHECK(says(refusal_of_bytes(StripFbx{.connections = "C: \"OO\",3,5"}.text()), "cycle"));
    CHECK(says(refusal_of_bytes(replaced(sound, "a: 0,1,3,-3", "a: 0,1,9,-3")), "out of range"));
    const Model partial = unpack_model(replaced(sound, "a: 0,90", "a: 0"));
    CHECK(says(partial.warnings.at(0), "left out"));
}

TEST_CASE("a binary FBX is refused for what its arrays claim, or for being cut off, before it is unpacked") {
    using namespace std::string_literals;
    const auto word = [](std::uint32_t value) {
        return std::string(reinterpret_cast<const char*>(&value), 4);
    };
    const auto with_array = [&](std::uint32_t count) {
        return "Kaydara FBX Binary  \0\x1A\0"s + word(7400) + word(60) + word(1) + word(13) + "\7Normalsd" +
               word(count) + word(1) + word(0);
    };
    CHECK(says(refusal_of_bytes(with_array(200'000'000)), "bytes of data"));
    const std::string small = with_array(3);
    for (std::size_t length = 7; length <= small.size(); ++length) {
        CHECK(says(refusal_of_bytes(small.substr(0, length)), "cut off"));
    }
}

TEST_CASE("Maya's sausage has its four joints and three takes" * doctest::skip(no_corpus())) {
    const Model model = read_model(corpus_file("models/maya_sausage_ascii.fbx").value_or(""));
    CHECK(model.rig.skeleton.size() == 4);
    CHECK(model.clips.size() == 3);
    // It opens in its bind pose, so a wrong pre-rotation or inverse bind would move the skin.
    const std::vector<Vec3> posed = blended(model, world_skinning_matrices(model));
    for (std::size_t vertex = 0; vertex < posed.size(); ++vertex) {
        CHECK(near(posed[vertex], model.rig.mesh.positions[vertex]));
    }
}

} // namespace
} // namespace weightroom::test
