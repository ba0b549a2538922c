#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "app/bench/measures.h"
#include "app/bench/refine.h"
#include "app/paths.h"
#include "app/solver_settings.h"
#include "engine/bind/bind.h"
#include "engine/body.h"
#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/model.h"
#include "engine/platform/disk.h"
#include "engine/platform/host.h"
#include "engine/platform/process.h"
#include "engine/stopwatch.h"

namespace weightroom::bench {
namespace {

using Words = std::vector<std::string>;

struct TimedCommand {
    std::string name;
    Words words; ///< Run in a folder that has the model as in.glb.
};

std::vector<TimedCommand> raced_commands() {
    std::vector<TimedCommand> commands;
    for (const std::string method : {"heat", "auto", "voxel"}) {
        commands.push_back({"bind " + method, {"bind", "in.glb", "-o", "out.glb", "--method", method}});
    }
    commands.push_back({"diagnose", {"diagnose", "in.glb"}});
    return commands;
}

std::vector<TimedCommand> grown_commands() {
    std::vector<TimedCommand> commands = raced_commands();
    commands.push_back({"bind biharmonic", {"bind", "in.glb", "-o", "out.glb", "--method", "biharmonic"}});
    commands.insert(commands.end(), {{"edit",
                                      {"edit", "in.glb", "-o", "out.glb", "--fill", "--mirror", "+x",
                                       "--smooth", "5", "--limit", "4", "--normalize"}},
                                     {"convert", {"convert", "in.glb", "-o", "out.glb"}},
                                     {"pose", {"pose", "in.glb", "-o", "out.obj", "--rotate", "0:x:20"}},
                                     {"render", {"render", "in.glb", "-o", "out.png"}},
                                     {"audit", {"audit", "in.glb"}},
                                     {"compare", {"compare", "in.glb", "in.glb"}}});
    return commands;
}

/// A folder with a model in it, to run the program in.
class Yard {
public:
    explicit Yard(const Rig& rig) : vertices_(rig.weights.size()) {
        write_model(model_of(rig), folder_ / "in.glb");
    }
    /// The character's own file, if it has one.
    explicit Yard(const Specimen& specimen) : Yard(specimen.rig) {
        // A .gltf may name files beside it.
        if (specimen.file && lower_case_extension(*specimen.file) == ".glb") {
            replace_file(folder_ / "in.glb", read_file(*specimen.file));
        }
    }

    std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }

    Launch launch_of(Words words) const {
        constexpr std::chrono::minutes time_limit{20};
        words.insert(words.begin(), program_file());
        return {.command = std::move(words),
                .folder = folder_.path(),
                .log = folder_ / "log.txt",
                .time_limit = time_limit};
    }

    Cost run(const TimedCommand& command, Task& task) const {
        // Replacing a file makes some file systems wait for the disk.
        std::filesystem::remove(folder_ / "out.glb");
        Ending ending;
        const double seconds = seconds_for([&] { ending = run_program(launch_of(command.words), task); });
        if (ending.cause != Ending::Cause::exit || ending.number != 0) {
            throw InputError(fmt::format("\"{}\" failed at {} vertices. {}", command.name, vertices_,
                                         read_file(folder_ / "log.txt")));
        }
        return {vertices_, seconds, ending.peak_bytes};
    }

private:
    ScratchFolder folder_;
    std::size_t vertices_;
};

/// The solve alone, with the bones that our own binds get. It counts even when it finds no solution.
std::optional<double> blender_solve(const Body& body, const Yard& yard, Task& task) {
    const std::filesystem::path stopwatch = yard / "seconds.txt";
    std::filesystem::remove(stopwatch);
    try {
        BindSettings settings{.method = BindMethod::external, .solver = solver_named("blender")};
        settings.solver->command.push_back(stopwatch);
        bind_skin(body, settings, task);
    } catch (const InputError&) {
        // If it got as far as the solve, the time is there.
    }
    double seconds = 0;
    return std::ifstream(stopwatch) >> seconds ? std::optional(seconds) : std::nullopt;
}

void race(const Rig& rig, const Yard& yard, std::vector<CommandTime>& times, Task& task) {
    constexpr int rounds = 5;
    const Body body = make_body(rig.mesh, rig.skeleton, task);
    const std::vector<TimedCommand> commands = raced_commands();
    std::vector<double> blender;
    std::vector<std::vector<double>> ours(commands.size());
    for (int round = 0; round < rounds; ++round) {
        if (const auto seconds = blender_solve(body, yard, task)) {
            blender.push_back(*seconds);
        }
        for (std::size_t at = 0; at < commands.size(); ++at) {
            ours[at].push_back(yard.run(commands[at], task).seconds);
        }
    }
    for (std::size_t at = 0; at < commands.size(); ++at) {
        times.push_back({commands[at].name, rig.weights.size(), median_of(ours[at]),
                         blender.empty() ? std::nullopt : std::optional(median_of(blender))});
    }
}

} // namespace

std::vector<CommandTime> time_commands(const Specimen& specimen, Task& task) {
    std::vector<CommandTime> times;
    race(specimen.rig, Yard(specimen), times, task);
    const Rig finer = subdivided(specimen.rig);
    race(finer, Yard(finer), times, task);
    return times;
}

std::vector<Growth> time_growth(const Specimen& specimen, std::size_t vertices, Task& task) {
    vertices = std::max(vertices, specimen.rig.weights.size());
    const Yard small(refined_to(specimen.rig, vertices));
    const Yard large(refined_to(specimen.rig, 10 * vertices));
    std::vector<Growth> growths;
    for (const TimedCommand& command : grown_commands()) {
        // The short run is the less steady, so it stands on both sides of the long one.
        const Cost before = small.run(command, task);
        Growth growth{command.name, before, large.run(command, task)};
        growth.small.seconds = (before.seconds + small.run(command, task).seconds) / 2;
        growths.push_back(growth);
    }
    return growths;
}

std::optional<double> time_window(const Specimen& specimen, Task& task) {
    if (!has_display()) {
        return std::nullopt;
    }
    const Yard yard(specimen);
    Launch launch =
        yard.launch_of({"in.glb", "--db", "store.db", "--learner", "Bench", "--probe", "probe.json"});
    launch.time_limit = std::chrono::minutes(1);
    launch.until = [&] {
        std::string report;
        return std::getline(std::ifstream(yard / "probe.json"), report) &&
               report.find("\"sandbox\":{") != std::string::npos;
    };
    Ending ending;
    const double seconds = seconds_for([&] { ending = run_program(launch, task); });
    return ending.cause == Ending::Cause::dismissed ? std::optional(seconds) : std::nullopt;
}

} // namespace weightroom::bench
