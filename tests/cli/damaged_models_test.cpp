#include <doctest/doctest.h>

#include <random>

#include "engine/io/model.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace weightroom::test {
namespace {

/// Half of the damage falls near the start, where most formats say what the rest holds.
std::string damaged_copy(std::string bytes, std::mt19937& dice) {
    const auto anywhere = [&] {
        return dice() % (dice() % 2 == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 8000));
    };
    const auto kind = dice() % 5;
    for (auto blows = 1 + dice() % 4; blows > 0 && !bytes.empty(); --blows) {
        const std::size_t at = anywhere();
        if (kind == 0) {
            bytes.resize(at);
        } else if (kind == 1) {
            bytes[at] = static_cast<char>(dice());
        } else if (kind == 2) {
            bytes.replace(at / 4 * 4, 4, "\xFF\xFF\xFF\x7F");
        } else if (kind == 3) {
            bytes.erase(at, dice() % 200);
        } else if (const std::size_t digit = bytes.find_first_of("0123456789", at);
                   digit != std::string::npos) {
            bytes[digit] = "0123456789-e"[dice() % 12];
        }
    }
    return bytes;
}

std::vector<std::filesystem::path> sound_models(const TempDir& folder) {
    std::vector<std::filesystem::path> models{folder / "tube.glb", folder / "tube.gltf", folder / "tube.obj"};
    for (const auto& model : models) {
        REQUIRE(run_weightroom({model.extension() == ".obj" ? "pose" : "bind", "builtin:tube", "-o", model})
                    .status == 0);
    }
    for (const char* name :
         {"models/Fox.glb", "models/RobotExpressive.glb", "models/human_male.vrm", "models/kenney_zombie.obj",
          "models/maya_sausage_ascii.fbx", "models/quaternius_crab.fbx", "models/quaternius_character.fbx",
          "conformance/snake_draco.glb", "conformance/snake_meshopt.glb", "conformance/snake_sparse.glb"}) {
        if (const auto file = corpus_file(name)) {
            models.push_back(*file);
        }
    }
    return models;
}

} // namespace

TEST_CASE("a vertex that is too far off to cast a ray from does not end the program") {
    const TempDir folder;
    REQUIRE(run_weightroom({"bind", "builtin:tube", "-o", folder / "tube.glb"}).status == 0);
    Model model = read_model(folder / "tube.glb");
    model.rig.mesh.positions[5].x = 5e18F;
    write_model(model_of(model.rig), folder / "far.glb");
    const Outcome outcome = run_weightroom({"audit", folder / "far.glb"});
    CHECK_MESSAGE(outcome.status == 0, outcome.err);
}

TEST_CASE("a damaged model opens or is refused by name, within 2 GB and 10 seconds of the processor") {
    const TempDir folder;
    const std::vector<std::filesystem::path> models = sound_models(folder);
    std::vector<std::string> limits{"prlimit", "--as=2000000000", "--cpu=10"};
#ifdef WEIGHTROOM_SANITIZE
    limits.clear(); // AddressSanitizer reserves terabytes.
#endif
    unsigned refused = 0;
    for (unsigned seed = 0; seed < rounds(100); ++seed) {
        const std::filesystem::path& model = models[seed % models.size()];
        CAPTURE(seed);
        CAPTURE(model);
        std::mt19937 dice(seed);
        const std::filesystem::path file = folder / ("damaged" + model.extension().string());
        write_text(file, damaged_copy(read_text(model), dice));
        const Outcome outcome =
            run_weightroom(seed % 2 == 0 ? std::vector<std::string>{"pose", file, "-o", "posed.obj"}
                                         : std::vector<std::string>{"audit", file},
                           {}, limits);
        const bool named = outcome.status == 2 && outcome.err.find(file.string() + ": ") != std::string::npos;
        CHECK_MESSAGE((outcome.status == 0 || named), "status ", outcome.status, ": ", outcome.err);
        refused += named ? 1 : 0;
    }
    MESSAGE(refused, " of ", rounds(100), " were refused.");
    CHECK((refused > rounds(20) && refused < rounds(95)));
}

} // namespace weightroom::test
