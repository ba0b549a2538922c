#include <doctest/doctest.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/diagnose/compare.h"
#include "tests/cli/models.h"
#include "tests/cli/outcomes.h"
#include "tests/support/tube.h"

using namespace weightroom;
using namespace weightroom::test;
namespace fs = std::filesystem;

namespace {

/// A tube as an exporter might leave it: every seam split, in centimetres, with joints that share a long
/// name.
Rig awkward_tube() {
    Rig rig = as_soup(weighted_tube());
    for (Vec3& position : rig.mesh.positions) {
        position = position * 100;
    }
    for (Joint& joint : rig.skeleton.joints) {
        joint.head = joint.head * 100;
        joint.name = "Кость " + std::string(70, 'x');
    }
    return rig;
}

struct Solving {
    TempDir dir;
    std::string input = input_file(dir, awkward_tube());
    fs::path output = dir / "bound.glb";

    void settings(const std::string& toml) const {
        fs::create_directories(dir / "weightroom");
        write_text(dir / "weightroom/solvers.toml", toml);
    }
    /// A solver that is this shell script, with the two files as $1 and $2.
    void script(const std::string& text) const {
        settings(
            fmt::format("[[solver]]\nname = 'mock'\nfolder = '..'\n"
                        "command = ['sh', '-c', '''{}''', 'sh', '{{in}}', '{{out}}']\n",
                        text));
    }
    Outcome bind(std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"bind", input, "-o", output, "--method", "external"});
        fs::create_directories(dir / "tmp");
        return run_weightroom(flags, {{"XDG_CONFIG_HOME", dir.path()}, {"TMPDIR", dir / "tmp"}});
    }
    void check_refused(const char* cause, const std::vector<std::string>& flags = {}) const {
        check_refusal(bind(flags), cause);
        CHECK(!fs::exists(output));
        CHECK(fs::is_empty(dir / "tmp"));
    }
};

/// Whether the process ends within a few seconds. One that has ended may not have been reaped yet.
bool ends(const std::string& id) {
    for (int tries = 0; tries < 500; ++tries) {
        const std::string state = read_text(fmt::format("/proc/{}/stat", std::stoi(id)));
        if (state.empty() || state.find(") Z ") != std::string::npos) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

} // namespace

TEST_CASE_FIXTURE(Solving, "a solver's weights come back on the right vertices and joints") {
    script(WEIGHTROOM_BUILD_DIR R"(/weightroom bind "$1" -o "$2" --method heat)");
    REQUIRE(bind().status == 0);
    const Rig direct = result_of("bind", input, {"--method", "heat"});
    CHECK(compare_weights(direct.mesh, direct.weights, read_model(output).rig.weights).mean_l1 < 0.001);
}

TEST_CASE_FIXTURE(Solving, "a solver is not given a joint that is skipped") {
    input = input_file(dir, weighted_tube());
    script(R"(cp "$1" seen.glb; )" WEIGHTROOM_BUILD_DIR R"(/weightroom bind "$1" -o "$2")");
    REQUIRE(bind({"--skip-joint", "upper.L"}).status == 0);
    CHECK(read_model(dir / "seen.glb").rig.skeleton.size() == 4);
    const Rig bound = read_model(output).rig;
    for (VertexId vertex = 0; vertex < bound.weights.size(); ++vertex) {
        CHECK(weight_of(bound.weights[vertex], 1) == 0);
        CHECK((bound.mesh.positions[vertex].x < 0.9F || dominant_joint(bound.weights[vertex]) == 2));
    }
}

TEST_CASE_FIXTURE(Solving, "a result with other units, seams and joint names is mapped by place") {
    Rig answer = weighted_tube();
    answer.weights = tube_weights(answer, 0.05F);
    const TempDir other;
    script(fmt::format(R"(cp {} "$2")", input_file(other, answer)));
    REQUIRE(bind().status == 0);
    const Rig bound = read_model(output).rig;
    CHECK(compare_weights(bound.mesh, bound.weights, as_soup(answer).weights).max_l1 < 1e-5);
}

TEST_CASE_FIXTURE(Solving, "Blender binds a model that has every seam split") {
    const Outcome outcome = bind({"--solver", "blender"});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    CHECK(audit_of(output).at("unweighted").empty());
    const Rig bound = read_model(output).rig;
    int at_elbows = 0;
    for (VertexId vertex = 0; vertex < bound.weights.size(); ++vertex) {
        const float x = bound.mesh.positions[vertex].x;
        const float on_lower_arm = weight_of(bound.weights[vertex], x > 0 ? 2 : 4);
        if (std::abs(std::abs(x) - 60) < 1) {
            ++at_elbows;
            CHECK(std::abs(on_lower_arm - 0.5F) < 0.2F);
        }
        CHECK((std::abs(x) < 85 || on_lower_arm > 0.9F));
        CHECK((std::abs(x) > 35 || on_lower_arm < 0.1F));
    }
    CHECK(at_elbows > 0);
}

TEST_CASE_FIXTURE(Solving, "a solver that fails is named with the cause, and leaves nothing behind") {
    script("echo out of memory >&2; exit 3");
    check_refused("\"mock\" failed with status 3. The last that it printed:\n  out of memory");
    script("true");
    check_refused("wrote no file");
    script(R"(echo words > "$2")");
    check_refused("returned a file that cannot be used");
    script(R"(cp "$1" "$2")");
    check_refused("made no weights");
    script(WEIGHTROOM_BUILD_DIR R"(/weightroom bind builtin:hand -o "$2" --method envelope)");
    check_refused("returned another shape");
    settings("[[solver]]\nname = 'blender'\nprogram = './no-blender'");
    check_refused("cannot start");
    check_refused("There is no solver \"maya\"", {"--solver", "maya"});
}

TEST_CASE_FIXTURE(Solving, "a solver that runs past its time limit is stopped, with all that it started") {
    script("sleep 600 & echo $! > child; wait");
    check_refused("time limit of 1 s", {"--time-limit", "1"});
    CHECK(ends(read_text(dir / "child")));
}

TEST_CASE_FIXTURE(Solving, "Cancel stops a solver") {
    const Rig tube = weighted_tube();
    Task task;
    const Body body = make_body(tube.mesh, tube.skeleton, task);
    const ExternalSolver solver{"mock", {"sh", "-c", "echo $$ > new; mv new id; exec sleep 600"}, dir.path()};
    const std::jthread user([&](const std::stop_token& stop) {
        while (!stop.stop_requested() && !fs::exists(dir / "id")) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        task.cancel();
    });
    CHECK_THROWS_AS(bind_skin(body, {.method = BindMethod::external, .solver = solver}, task), Cancelled);
    CHECK(ends(read_text(dir / "id")));
}

TEST_CASE_FIXTURE(Solving, "the SkinTokens preset runs its documented command in the user's folder") {
    fs::create_directories(dir / "weightroom/Skin Tokens");
    write_text(dir / "weightroom/Skin Tokens/demo.py", R"(echo "$1 $3 $5 $6 $#"; exit 1)");
    settings("[[solver]]\nname = 'skintokens'\nprogram = 'sh'\nfolder = 'Skin Tokens'");
    check_refused("--input --output --use_skeleton --use_transfer 6");
}

TEST_CASE_FIXTURE(Solving, "a mistake in the solver settings is named with its line") {
    settings("[[solver]]\nname = 'blender'\ntime_limt = 5");
    check_refused(R"(solvers.toml, line 3: there is no key "time_limt". Did you mean "time_limit"?)");
    settings("[[solver]]\nname = 'mine'\ncommand = []");
    check_refused("line 3: \"command\" must be a program and its arguments");
}
