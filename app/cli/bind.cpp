#include "engine/bind/bind.h"

#include <fmt/core.h>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/solver_settings.h"
#include "engine/body.h"
#include "engine/platform/process.h"

namespace weightroom::cli {
namespace {

/// The user's word on whether a joint deforms.
struct Override {
    std::string joint;
    bool deforms = false;
};

struct BindRequest {
    std::string input;
    ModelOutput output;
    BindSettings settings;
    std::string solver;
    std::optional<std::chrono::seconds> time_limit;
    std::vector<std::pair<std::string, BindMethod>> particular_flags; ///< Those given that one method reads.
    int limit = default_limit;
    std::vector<Override> overrides;
};

float parse_falloff(const std::string& text) {
    const float falloff = parse_number(text);
    if (falloff < 0 || falloff > 1) {
        throw InputError(fmt::format("\"{}\" cannot be used. Give a number from 0 to 1.", text));
    }
    return falloff;
}

/// A flag that the method would ignore is more likely a mistake than not.
void check_flags_apply(const BindRequest& request) {
    for (const auto& [flag, method] : request.particular_flags) {
        if (method != request.settings.method) {
            throw InputError(
                fmt::format("{} is for one method only. Add --method {}.", flag, name_of(method)));
        }
    }
}

BindSettings settings_for(const BindRequest& request) {
    check_flags_apply(request);
    BindSettings settings = request.settings;
    if (settings.method == BindMethod::external) {
        settings.solver = solver_named(request.solver);
        settings.solver->time_limit = request.time_limit.value_or(settings.solver->time_limit);
    }
    return settings;
}

/// An interrupt must not leave a solver running, or its files behind.
Weights bind_interruptibly(const Body& body, const Weights& weights, const BindSettings& settings,
                           int limit) {
    Task task;
    const CancelOnInterrupt tidy_up(task);
    try {
        return bind_within(body, weights, settings, {.limit = limit}, task);
    } catch (const Cancelled&) {
        throw InputError("the bind was interrupted, and nothing was written.");
    }
}

/// A name means every joint that has it.
void apply(const Override& choice, Skeleton& skeleton) {
    skeleton.joints[find_joint(skeleton, choice.joint)].deforms = choice.deforms;
    for (Joint& joint : skeleton.joints) {
        joint.deforms = joint.name == choice.joint ? choice.deforms : joint.deforms;
    }
}

Status run_bind(const BindRequest& request, const GlobalFlags& globals) {
    const BindSettings settings = settings_for(request);
    Model model = open_input(request.input);
    Rig rig = upright_rig(model);
    naming_input(request.input, [&] {
        for (const Override& choice : request.overrides) {
            apply(choice, rig.skeleton);
        }
        Task task;
        const Body body = make_body(std::move(rig.mesh), std::move(rig.skeleton), task);
        model.rig.weights = bind_interruptibly(body, rig.weights, settings, request.limit);
    });
    write_output(model, request.output, globals);
    warn_about(model, request.input);
    return Status::done;
}

void add_particular_flags(BindRequest& request, std::vector<Flag>& flags) {
    const auto add = [&](BindMethod method, Flag flag) {
        flag.take = [&request, method, name = flag.names, take = flag.take](const std::string& text) {
            take(text);
            request.particular_flags.emplace_back(name, method);
        };
        flags.push_back(std::move(flag));
    };
    constexpr std::int64_t seconds_in_a_week = 604800;
    VoxelSettings& voxel = request.settings.voxel;
    add(BindMethod::voxel,
        {"--resolution", "N",
         fmt::format("For voxel: voxels along the longest side (default {})", voxel.resolution),
         store_integer(voxel.resolution, VoxelSettings::least_resolution, VoxelSettings::most_resolution)});
    add(BindMethod::voxel,
        {"--falloff", "F", fmt::format("For voxel: from 0, soft, to 1, stiff (default {})", voxel.falloff),
         [&voxel](const std::string& text) { voxel.falloff = parse_falloff(text); }});
    add(BindMethod::external,
        {"--solver", "NAME", "For external: blender, skintokens, or one from your solvers.toml",
         store_text(request.solver)});
    add(BindMethod::external, {"--time-limit", "SECONDS", "For external: when to stop the solver",
                               [&request](const std::string& text) {
                                   request.time_limit =
                                       std::chrono::seconds(parse_integer(text, 1, seconds_in_a_week));
                               }});
}

} // namespace

Command bind_command() {
    const auto request = std::make_shared<BindRequest>();
    const auto override_as = [request](bool deforms) {
        return [request, deforms](const std::string& joint) {
            request->overrides.push_back({joint, deforms});
        };
    };
    std::vector<Flag> flags = output_flags(request->output);
    flags.insert(
        flags.end(),
        {input_flag(request->input),
         {"--method", "METHOD", names_of(all_bind_methods),
          store_choice(request->settings.method, all_bind_methods)},
         {"--limit", "N", "The most influences that a vertex keeps (default 4)", store_limit(request->limit)},
         {"--skip-joint", "NAME", "Give this joint no weight", override_as(false), Presence::repeated},
         {"--use-joint", "NAME", "Bind to this joint though it looks like a helper", override_as(true),
          Presence::repeated}});
    add_particular_flags(*request, flags);
    return {"bind", "Make new weights from the mesh and the skeleton alone", flags,
            running(request, run_bind)};
}

} // namespace weightroom::cli
