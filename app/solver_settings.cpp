#include "app/solver_settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/paths.h"
#include "engine/error.h"
#include "engine/platform/host.h"
#include "exercises/toml_table.h"
#include "solver_scripts.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

std::vector<ExternalSolver> presets() {
    return {{.name = "blender",
             .command = {"blender", "--background", "--factory-startup", "--python-exit-code", "1",
                         "--python-expr", solver_scripts::blender_py, "--", "{in}", "{out}", "{tips}"}},
            {.name = "skintokens",
             .command = {"python", "demo.py", "--input", "{in}", "--output", "{out}", "--use_skeleton",
                         "--use_transfer"}}};
}

std::vector<ExternalSolver>::iterator find_solver(std::vector<ExternalSolver>& solvers,
                                                  std::string_view name) {
    return std::find_if(solvers.begin(), solvers.end(),
                        [&](const ExternalSolver& solver) { return solver.name == name; });
}

std::string names_in(const std::vector<ExternalSolver>& solvers) {
    std::string names;
    for (const ExternalSolver& solver : solvers) {
        names += (names.empty() ? "" : ", ") + solver.name;
    }
    return names;
}

/// From the home folder after "~/", and otherwise from the folder of the settings.
fs::path settled(const std::string& path) {
    return path.starts_with("~/") ? user_home() / path.substr(2)
                                  : solver_settings_file().parent_path() / path;
}

bool mentions(const std::vector<std::string>& command, std::string_view mark) {
    return std::any_of(command.begin(), command.end(),
                       [&](const std::string& word) { return word.find(mark) != std::string::npos; });
}

/// One `[[solver]]`: a new solver, or changes to a preset.
struct SolverEntry {
    ExternalSolver solver;
};

void read_value(const TomlTable& outer, const toml::node& node, SolverEntry& entry) {
    TomlTable table = outer.inner(node);
    ExternalSolver& solver = entry.solver;
    table.need("name", solver.name);
    std::vector<ExternalSolver> known = presets();
    if (const auto preset = find_solver(known, solver.name); preset != known.end()) {
        solver = *preset;
        table.may("command", solver.command);
    } else {
        table.need("command", solver.command);
    }
    table.require("command", mentions(solver.command, "{in}") && mentions(solver.command, "{out}"),
                  "a program and its arguments, with {in} and {out} among them");
    std::string& program = solver.command.front();
    table.may("program", program);
    std::string folder;
    table.may("folder", folder);
    solver.folder = folder.empty() ? fs::path() : settled(folder);
    if (program.starts_with("~/") || (program.find('/') != std::string::npos && folder.empty())) {
        program = settled(program);
    }
    int seconds = static_cast<int>(solver.time_limit.count());
    table.may("time_limit", seconds);
    table.require("time_limit", seconds > 0, "a number of seconds above 0");
    solver.time_limit = std::chrono::seconds(seconds);
    table.refuse_unknown_keys();
}

} // namespace

fs::path solver_settings_file() {
    return settings_folder() / "solvers.toml";
}

std::vector<ExternalSolver> known_solvers() {
    std::vector<ExternalSolver> solvers = presets();
    const fs::path file = solver_settings_file();
    if (std::error_code ignored; !file.is_absolute() || !fs::exists(file, ignored)) {
        return solvers;
    }
    const toml::table document = read_toml(file);
    TomlTable table(document, file, file.parent_path());
    std::vector<SolverEntry> entries;
    table.may("solver", entries);
    // The user's first solver is the default, unless they name another.
    std::string chosen = entries.empty() ? solvers.front().name : entries.front().solver.name;
    for (SolverEntry& entry : entries) {
        const auto known = find_solver(solvers, entry.solver.name);
        (known != solvers.end() ? *known : solvers.emplace_back()) = std::move(entry.solver);
    }
    table.may("default", chosen);
    const auto first = find_solver(solvers, chosen);
    table.require("default", first != solvers.end(), "one of: " + names_in(solvers));
    table.refuse_unknown_keys();
    std::rotate(solvers.begin(), first, first + 1);
    return solvers;
}

ExternalSolver solver_named(std::string_view name) {
    std::vector<ExternalSolver> solvers = known_solvers();
    const auto solver = name.empty() ? solvers.begin() : find_solver(solvers, name);
    if (solver == solvers.end()) {
        throw InputError(fmt::format("There is no solver \"{}\". Choose one of: {}; or add it to {}.", name,
                                     names_in(solvers), solver_settings_file().string()));
    }
    return *solver;
}

} // namespace weightroom
