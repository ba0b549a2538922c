#include "engine/checks/preflight.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/model_files.h"
#include "app/cli/output.h"
#include "engine/io/rigged.h"

namespace weightroom::cli {
namespace {

struct PreflightRequest {
    std::string input;
    bool strict = false;
    std::optional<std::filesystem::path> output;
};

void write_refitted(const Model& model, const Affine& refit, const std::filesystem::path& file) {
    RiggedModel rigged{refit, transformed(file_armature(model), refit), model.rig.weights};
    for (const auto& shape : file_shapes_and_drivers(model)) {
        rigged.shapes.push_back(std::make_shared<const BlendShape>(transformed(*shape, refit)));
    }
    write_rigged(model, rigged, file);
}

Json preflight_json(std::span<const PreflightResult> results) {
    Json checks = Json::array();
    for (const PreflightResult& result : results) {
        Json fix;
        if (result.fix) {
            fix = {{"title", result.fix_title},        {"pitch", result.fix->pitch_degrees},
                   {"roll", result.fix->roll_degrees}, {"yaw", result.fix->yaw_degrees},
                   {"scale", result.fix->scale},       {"ground", result.fix->ground}};
        }
        checks.push_back({{"check", name_of(result.check)},
                          {"state", name_of(result.state)},
                          {"detail", result.detail},
                          {"vertices", result.vertices},
                          {"fix", std::move(fix)}});
    }
    return {{"checks", std::move(checks)}};
}

void print_preflight(const PreflightRequest& request, std::span<const PreflightResult> results) {
    std::string fixes;
    print_line(request.input);
    for (const PreflightResult& result : results) {
        print_line(
            fmt::format("  {:<20}{:<9}{}", title_of(result.check), name_of(result.state), result.detail));
        fixes += result.fix ? (fixes.empty() ? "" : "; ") + result.fix_title : "";
    }
    if (request.output) {
        print_line(fmt::format("Wrote {}. {}.", request.output->string(),
                               fixes.empty() ? "No fix was on offer" : "Fixes applied: " + fixes));
    } else if (!fixes.empty()) {
        print_line(fmt::format("With -o OUT, these fixes are applied: {}.", fixes));
    }
}

Status run_preflight(const PreflightRequest& request, const GlobalFlags& globals) {
    const Model model = open_any_input(request.input);
    const Rig rig = upright_rig(model);
    const std::vector<PreflightResult> results = preflight(rig.mesh, weld(rig.mesh), rig.skeleton, &model);
    if (request.output) {
        write_refitted(model, matrix_of_fixes(results, rig.mesh), *request.output);
    }
    if (globals.json) {
        Json json = preflight_json(results);
        if (request.output) {
            json["output"] = request.output->string();
        }
        print_json(json);
    } else {
        print_preflight(request, results);
    }
    warn_about(model, request.input);
    const bool fails = std::ranges::count(results, CheckState::fails, &PreflightResult::state) > 0;
    return request.strict && fails ? Status::check_failed : Status::done;
}

} // namespace

Command preflight_command() {
    const auto request = std::make_shared<PreflightRequest>();
    const auto take_output = [request](const std::string& file) {
        check_model_name(file);
        request->output = file;
    };
    return {"preflight",
            "Check that a mesh is fit to be rigged",
            {input_flag(request->input),
             {"-o,--output", "OUT",
              "Also write it as .glb or .gltf, turned, scaled and grounded as the fixes say", take_output},
             {"--strict", "", "End with status 1 if a check of IN fails; warnings do not count",
              store_true(request->strict)}},
            running(request, run_preflight)};
}

} // namespace weightroom::cli
