#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/motion_output.h"
#include "assets/characters/characters.h"
#include "engine/io/file.h"
#include "engine/io/text_file.h"
#include "engine/motion/stress.h"

namespace weightroom::cli {
namespace {

struct RetargetRequest {
    std::string motion;
    std::string onto;
    std::filesystem::path output;
    std::string clip;
    std::optional<std::filesystem::path> map;
    std::optional<std::filesystem::path> save_map;
    bool no_plant = false;
};

Performance open_performance(const RetargetRequest& request) {
    if (!request.motion.starts_with(builtin_prefix)) {
        return read_performance(request.motion, request.clip);
    }
    Performance performance;
    naming_input(request.motion, [&] {
        if (!request.clip.empty()) {
            throw InputError("a built-in motion is one clip. Leave out --clip.");
        }
        performance =
            stress_performance(parse_choice(request.motion.substr(builtin_prefix.size()), all_stress_clips));
    });
    return performance;
}

Json joint_map_json(const JointMap& map, const Skeleton& source, const Skeleton& target) {
    Json json = Json::object();
    for (JointId joint = 0; joint < target.size(); ++joint) {
        json[joint_key(target, joint)] = map[joint] ? Json(joint_key(source, *map[joint])) : Json();
    }
    return json;
}

/// A joint that the text leaves out keeps its driver.
void amend_joint_map(JointMap& map, const std::string& text, const Skeleton& source, const Skeleton& target) {
    const Json json = Json::parse(text, nullptr, false);
    const auto well_formed = [](const Json& driver) { return driver.is_string() || driver.is_null(); };
    if (!json.is_object() || !std::all_of(json.begin(), json.end(), well_formed)) {
        throw InputError(
            "this is not a joint map. Write a JSON object such as {\"hand.L\": \"LeftHand\", "
            "\"toe.L\": null}, or start from the one that --save-map writes.");
    }
    for (const auto& pair : json.items()) {
        JointId joint = 0;
        naming_input("in the character", [&] { joint = find_joint(target, pair.key()); });
        naming_input("in the motion", [&] {
            map[joint] = pair.value().is_null()
                             ? std::nullopt
                             : std::optional(find_joint(source, pair.value().get<std::string>()));
        });
    }
}

Status run_retarget(const RetargetRequest& request, const GlobalFlags& globals) {
    const Performance source = open_performance(request);
    const Mover mover = open_mover(request.onto);
    const Skeleton& target = mover.armature.skeleton;
    JointMap map = map_joints(source.skeleton, mover.mesh, target);
    if (request.map) {
        const std::string text = read_text_file(*request.map);
        naming_input(request.map->string(), [&] { amend_joint_map(map, text, source.skeleton, target); });
    }
    weightroom::Take take;
    naming_input(fmt::format("{} onto {}", request.motion, request.onto), [&] {
        Task task;
        take = retarget(source, mover.mesh, target, map, {.plant_feet = !request.no_plant}, task);
    });
    const Json pairs = joint_map_json(map, source.skeleton, target);
    if (request.save_map) {
        replace_file(*request.save_map, pairs.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    }
    const auto driven =
        map.size() - static_cast<std::size_t>(std::count(map.begin(), map.end(), std::nullopt));
    const std::optional<float> error = take.limb_error_degrees;
    write_with_take(
        mover, std::move(take), request.output, globals,
        {{"limb_error_degrees", error ? Json(*error) : Json()}, {"map", pairs}},
        fmt::format(
            "It drives {} of {}.{}", driven, counted(map.size(), "joint", "joints"),
            error ? fmt::format(" Arms and legs follow the motion to {:.1f}° on average.", *error) : ""));
    warn_about(mover.model, request.onto);
    return Status::done;
}

} // namespace

Command retarget_command() {
    const auto request = std::make_shared<RetargetRequest>();
    return {"retarget",
            "Put a motion on a character, as its last clip",
            {{"MOTION", "",
              "A .bvh, .glb, .gltf or .fbx file, or builtin:NAME, one of: " + names_of(all_stress_clips),
              store_text(request->motion), Presence::required},
             {"--onto", "IN", "The character: a rigged model, or builtin:NAME", store_text(request->onto),
              Presence::required},
             model_output_flag(request->output),
             {"--clip", "NAME", "The motion's clip, by name or index. The default is the first that moves",
              store_text(request->clip)},
             {"--map", "FILE", "Changes to the joint map, as JSON", store_text(request->map)},
             {"--save-map", "FILE", "Write the joint map that was used", store_text(request->save_map)},
             {"--no-plant", "", "Do not hold the feet still with IK", store_true(request->no_plant)}},
            running(request, run_retarget)};
}

} // namespace weightroom::cli
