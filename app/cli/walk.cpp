#include "engine/motion/walk.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/motion_output.h"

namespace weightroom::cli {
namespace {

struct WalkRequest {
    std::string input;
    std::filesystem::path output;
    Gait gait;
};

Status run_walk(const WalkRequest& request, const GlobalFlags& globals) {
    const Mover mover = open_mover(request.input);
    const Skeleton& skeleton = mover.armature.skeleton;
    weightroom::Take take;
    naming_input(request.input, [&] { take = walk(mover.mesh, skeleton, request.gait); });
    Json legs = Json::array();
    for (const Leg& leg : find_legs(mover.mesh, skeleton)) {
        Json& names = legs.emplace_back(Json::array());
        for (const JointId joint : leg) {
            names.push_back(skeleton[joint].name);
        }
    }
    const std::size_t fewest = fewest_feet_down(take);
    write_with_take(mover, std::move(take), request.output, globals,
                    {{"fewest_feet_down", fewest}, {"legs", legs}},
                    fmt::format("It walks on {} legs, with never fewer than {} down.", legs.size(), fewest));
    warn_about(mover.model, request.input);
    return Status::done;
}

Flag gait_flag(Gait& gait, float Gait::*field, const std::string& name, const std::string& help) {
    return {name, "N", fmt::format("{} (default {})", help, gait.*field),
            [&gait, field](const std::string& text) {
                gait.*field = parse_number(text);
                check_gait(gait);
            }};
}

} // namespace

Command walk_command() {
    const auto request = std::make_shared<WalkRequest>();
    Gait& gait = request->gait;
    return {"walk",
            "Make a character walk on any number of legs, as its last clip",
            {input_flag(request->input),
             model_output_flag(request->output),
             {"--pattern", "NAME", "Which legs step together, one of: " + names_of(all_gait_patterns),
              store_choice(gait.pattern, all_gait_patterns)},
             gait_flag(gait, &Gait::stride, "--stride", "The body's travel in one cycle, in legs' lengths"),
             gait_flag(gait, &Gait::lift, "--lift", "How high a foot is raised, in legs' lengths"),
             gait_flag(gait, &Gait::duty, "--duty", "The share of a cycle for which a foot is down"),
             gait_flag(gait, &Gait::seconds, "--seconds", "The length of one cycle"),
             {"--no-plant", "", "Only swing the legs, with no IK",
              [&gait](const std::string&) { gait.plant_feet = false; }}},
            running(request, run_walk)};
}

} // namespace weightroom::cli
