#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/bind/methods.h"
#include "engine/edit/match.h"
#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/io/model.h"
#include "engine/io/spaces.h"
#include "engine/platform/disk.h"
#include "engine/platform/process.h"
#include "engine/text.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// Solvers have fixed tolerances, made for a character of about this many metres.
constexpr float handed_size = 2;
/// A renamed joint is known by its place, to within this share of the model's size.
constexpr float joint_tolerance = 0.01F;

/// The character as a solver gets it: welded, at a usual size, and with only the joints that deform.
struct Handed {
    Rig rig;
    std::vector<JointId> own_joints; ///< For each of its joints, the number in the real skeleton.
};

/// The name, changed only as far as it takes to be unique and to come back from another program as it went.
std::string safe_name(const std::string& name, std::set<std::string>& taken) {
    constexpr std::size_t longest = 48; // Blender cuts a name at 63 bytes.
    std::string plain = name.substr(0, longest);
    std::replace_if(
        plain.begin(), plain.end(), [](unsigned char c) { return c < ' ' || c > '~'; }, '_');
    std::string unique = plain;
    for (int count = 2; !taken.insert(unique).second; ++count) {
        unique = fmt::format("{}_{}", plain, count);
    }
    return unique;
}

Handed prepare(const BindInput& input) {
    Handed handed;
    Rig& rig = handed.rig;
    std::set<std::string> taken{"", "Skin", std::string(neutral_joint_name)};
    std::vector<std::optional<JointId>> stand_in(input.skeleton.size()); // Itself, or its nearest ancestor.
    for (const JointId own : parents_first(input.skeleton)) {
        Joint joint = input.skeleton[own];
        joint.parent = joint.parent ? stand_in[*joint.parent] : std::nullopt;
        stand_in[own] = joint.deforms ? rig.skeleton.size() : joint.parent;
        if (joint.deforms) {
            joint.name = safe_name(joint.name, taken);
            rig.skeleton.joints.push_back(std::move(joint));
            handed.own_joints.push_back(own);
        }
    }
    // Valid glTF needs some weights. These tell a solver nothing, and are known again if they come back.
    rig.weights = Weights(input.surface.size(), {{0, 1}});

    const Bounds bounds = bounds_of(input.surface.points);
    const Vec3 sides = bounds.high - bounds.low;
    const float longest = std::max({sides.x, sides.y, sides.z});
    const float scale = longest > 0 ? handed_size / longest : 1;
    const Vec3 foot{bounds.centre().x, bounds.low.y, bounds.centre().z};
    const Affine resize = compose(-foot * scale, {}, {scale, scale, scale});
    rig.mesh =
        transformed(Mesh{input.surface.points, input.surface.normals, input.surface.triangles}, resize);
    for (Vec3& normal : rig.mesh.normals) {
        normal = length(normal) > 0 ? normal : Vec3{0, 1, 0};
    }
    rig.skeleton = transformed(std::move(rig.skeleton), resize);
    return handed;
}

/// glTF joints are points, so where each bone ends goes in a file of its own: x, y, z and the name, on a
/// line.
std::string tips_text(const Skeleton& skeleton) {
    std::string text;
    for (const Joint& joint : skeleton.joints) {
        const Vec3 tip = mean_tip(joint);
        text += fmt::format("{} {} {} {}\n", tip.x, tip.y, tip.z, joint.name);
    }
    return text;
}

std::vector<std::string> command_for(const ExternalSolver& solver, const ScratchFolder& folder) {
    const std::array<std::pair<std::string_view, std::string>, 3> files{
        {{"{in}", folder / "in.glb"}, {"{out}", folder / "out.glb"}, {"{tips}", folder / "tips.txt"}}};
    std::vector<std::string> command = solver.command;
    for (std::string& word : command) {
        for (const auto& [mark, file] : files) {
            for (auto at = word.find(mark); at != std::string::npos; at = word.find(mark, at + file.size())) {
                word.replace(at, mark.size(), file);
            }
        }
    }
    return command;
}

/// The end of what the solver printed, to follow a message.
std::string last_words(const fs::path& log) {
    constexpr std::size_t most_lines = 4;
    constexpr std::size_t longest_line = 200;
    const std::string text = read_file(log);
    std::vector<std::string_view> lines = lines_of(text);
    std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
    std::string words = lines.empty() ? " It printed nothing." : " The last that it printed:";
    for (const std::string_view line : std::span(lines).last(std::min(most_lines, lines.size()))) {
        words += fmt::format("\n  {}", trimmed(line).substr(0, longest_line));
    }
    return words;
}

void run_solver(const ExternalSolver& solver, const ScratchFolder& folder, Task& task) {
    std::error_code ignored;
    if (!solver.folder.empty() && !fs::is_directory(solver.folder, ignored)) {
        throw InputError(
            fmt::format("has no folder {}. Correct \"folder\" in solvers.toml.", solver.folder.string()));
    }
    const Launch launch{command_for(solver, folder), solver.folder.empty() ? folder.path() : solver.folder,
                        folder / "log.txt", solver.time_limit};
    Ending ending;
    try {
        ending = run_program(launch, task);
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("cannot start \"{}\": {}. Install it, or give its path in solvers.toml.",
                                     launch.command.front(), error.code().message()));
    }
    if (ending.cause == Ending::Cause::time_limit) {
        throw InputError(
            fmt::format("was stopped at its time limit of {} s. Raise \"time_limit\" in solvers.toml.",
                        solver.time_limit.count()));
    }
    if (ending.cause == Ending::Cause::signal || ending.number != 0) {
        throw InputError(fmt::format("failed with {} {}.{}",
                                     ending.cause == Ending::Cause::exit ? "status" : "signal", ending.number,
                                     last_words(launch.log)));
    }
    if (!fs::exists(folder / "out.glb", ignored)) {
        throw InputError("wrote no file at {out}." + last_words(launch.log));
    }
}

Rig read_result(const fs::path& file) {
    try {
        return upright_rig(read_model(file));
    } catch (const InputError& error) {
        throw InputError(fmt::format("returned a file that cannot be used. {}", error.what()));
    }
}

JointId joint_at_place(const Handed& handed, const Joint& theirs, const Affine& to_ours) {
    const std::vector<Joint>& ours = handed.rig.skeleton.joints;
    const auto gap = [&](const Joint& joint) {
        return distance(joint.head, transform_point(to_ours, theirs.head));
    };
    const auto nearest = std::min_element(ours.begin(), ours.end(),
                                          [&](const Joint& a, const Joint& b) { return gap(a) < gap(b); });
    if (gap(*nearest) > joint_tolerance * handed_size) {
        throw InputError(
            fmt::format("gave weight to \"{}\", a joint that the model does not have. Set it to keep "
                        "the skeleton that it is given.",
                        theirs.name));
    }
    return static_cast<JointId>(nearest - ours.begin());
}

/// For each of their joints that has weight, its number in the real skeleton.
std::vector<JointId> own_joints(const Handed& handed, const Rig& result, const Affine& to_ours) {
    std::vector<bool> used(result.skeleton.size());
    for (const Influences& row : result.weights) {
        for (const Influence& influence : row) {
            used[influence.joint] = true;
        }
    }
    const std::vector<std::optional<JointId>> named = match_joints(handed.rig.skeleton, result.skeleton);
    std::vector<JointId> joints(result.skeleton.size());
    for (JointId joint = 0; joint < result.skeleton.size(); ++joint) {
        if (const std::optional<JointId> namesake = named[joint]; used[joint]) {
            joints[joint] =
                handed.own_joints[namesake ? *namesake
                                           : joint_at_place(handed, result.skeleton[joint], to_ours)];
        }
    }
    return joints;
}

Weights solve(const ExternalSolver& solver, const Handed& handed, const ScratchFolder& folder, Task& task) {
    run_solver(solver, folder, task);
    const Rig result = read_result(folder / "out.glb");
    const MeshMatch match = match_vertices(handed.rig.mesh, result.mesh);
    if (match.strays > 0) {
        throw InputError(
            fmt::format("returned another shape, with nothing at the place of {}. Set it to keep the mesh "
                        "that it is given.",
                        vertices_counted(match.strays)));
    }
    Weights weights = matched_weights(result.weights, match, own_joints(handed, result, match.to_ours));
    const Influences as_handed{{handed.own_joints.front(), 1}};
    const auto untouched = [&](const Influences& row) {
        return row.empty() || (handed.own_joints.size() > 1 && row == as_handed);
    };
    if (std::all_of(weights.begin(), weights.end(), untouched)) {
        throw InputError("made no weights. Try another method." + last_words(folder / "log.txt"));
    }
    std::for_each(weights.begin(), weights.end(), normalize);
    return weights;
}

} // namespace

Weights bind_external(const BindInput& input, Task& task) {
    const std::optional<ExternalSolver>& solver = input.settings.solver;
    if (!solver || solver->command.empty()) {
        throw InputError("An external bind needs a solver from your own settings, and none is chosen.");
    }
    const Handed handed = prepare(input);
    try {
        const ScratchFolder folder;
        write_model(model_of(handed.rig), folder / "in.glb");
        replace_file(folder / "tips.txt", tips_text(handed.rig.skeleton));
        try {
            return solve(*solver, handed, folder, task);
        } catch (const InputError& error) {
            throw InputError(fmt::format("The solver \"{}\" {}", solver->name, error.what()));
        }
    } catch (const std::system_error& error) {
        throw InputError(fmt::format("There is no temporary folder for the solver's files: {}. Check TMPDIR.",
                                     error.code().message()));
    }
}

} // namespace weightroom
