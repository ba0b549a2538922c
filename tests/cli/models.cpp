#include "tests/cli/models.h"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/tube.h"

namespace weightroom::test {
namespace {

std::string run_well(std::vector<std::string> arguments, const std::vector<std::string>& flags) {
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Outcome outcome = run_weightroom(arguments);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome.out;
}

} // namespace

Rig weighted_tube() {
    return make_weighted_tube(41, 8);
}

std::string input_file(const TempDir& folder, const Rig& rig) {
    write_model(model_of(rig), folder / "in.glb", WeightUse::raw);
    return folder / "in.glb";
}

Rig result_of(const std::string& command, const std::string& input, const std::vector<std::string>& flags) {
    const TempDir folder;
    run_well({command, input, "-o", folder / "out.glb"}, flags);
    return read_model(folder / "out.glb").rig;
}

std::vector<Vec3> posed(const std::string& input, const std::vector<std::string>& flags) {
    const TempDir folder;
    run_well({"pose", input, "-o", folder / "out.obj"}, flags);
    std::istringstream text(read_text(folder / "out.obj"));
    std::vector<Vec3> positions;
    for (std::string word; text >> word;) {
        if (word == "v") {
            Vec3& position = positions.emplace_back();
            text >> position.x >> position.y >> position.z;
        }
    }
    return positions;
}

nlohmann::json figures_of(const std::vector<std::string>& arguments) {
    return nlohmann::json::parse(run_well(arguments, {"--json"}));
}

nlohmann::json audit_of(const std::string& input) {
    return figures_of({"audit", input});
}

float mean_difference(const Weights& a, const Weights& b) {
    REQUIRE(b.size() >= a.size());
    float sum = 0;
    for (std::size_t vertex = 0; vertex < a.size(); ++vertex) {
        sum += difference(a[vertex], b[vertex]);
    }
    return sum / static_cast<float>(a.size());
}

} // namespace weightroom::test
