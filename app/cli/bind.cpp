#include "engine/bind/bind.h"

#include <fmt/core.h>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "engine/body.h"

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
    BindMethod method = BindMethod::automatic;
    int limit = default_limit;
    std::vector<Override> overrides;
};

BindMethod parse_method(const std::string& text) {
    if (text == "voxel" || text == "biharmonic" || text == "external") {
        throw InputError(fmt::format("\"{}\" is not in this version. Choose one of: {}.", text,
                                     names_of(all_bind_methods)));
    }
    return parse_choice(text, all_bind_methods);
}

/// A name means every joint that has it.
void apply(const Override& choice, Skeleton& skeleton) {
    skeleton.joints[find_joint(skeleton, choice.joint)].deforms = choice.deforms;
    for (Joint& joint : skeleton.joints) {
        joint.deforms = joint.name == choice.joint ? choice.deforms : joint.deforms;
    }
}

Status run_bind(const BindRequest& request, const GlobalFlags& globals) {
    Model model = open_input(request.input);
    Rig rig = upright_rig(model);
    naming_input(request.input, [&] {
        for (const Override& choice : request.overrides) {
            apply(choice, rig.skeleton);
        }
        Task task;
        const Body body = make_body(std::move(rig.mesh), std::move(rig.skeleton), task);
        model.rig.weights = bind_within(body, rig.weights, {request.method}, {.limit = request.limit}, task);
    });
    write_output(model, request.output, globals);
    warn_about(model, request.input);
    return Status::done;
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
    flags.insert(flags.end(), {input_flag(request->input),
                               {"--method", "METHOD", names_of(all_bind_methods),
                                [request](const std::string& text) { request->method = parse_method(text); }},
                               {"--limit", "N", "The most influences that a vertex keeps (default 4)",
                                [request](const std::string& text) { request->limit = parse_limit(text); }},
                               {"--skip-joint", "NAME", "Give this joint no weight", override_as(false),
                                Presence::repeated},
                               {"--use-joint", "NAME", "Bind to this joint though it looks like a helper",
                                override_as(true), Presence::repeated}});
    return {"bind", "Make new weights from the mesh and the skeleton alone", flags,
            [request](const GlobalFlags& globals) { return run_bind(*request, globals); }};
}

} // namespace weightroom::cli
