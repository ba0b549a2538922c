#include "app/screens/screen_state.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text.h"

namespace weightroom {
namespace {

using nlohmann::json;

template <typename Values>
auto named(const json& name, const Values& values) {
    return value_named(values, name.get<std::string>()).value_or(values.front());
}

template <typename Enum>
Enum numbered(int number, Enum last) {
    return static_cast<Enum>(std::clamp(number, 0, static_cast<int>(last)));
}

Playback playback_in(const json& saved) {
    Playback playback{.loops = saved.value("loops", true)};
    if (saved.contains("clip")) {
        playback.playhead = Playhead{saved.at("clip"), saved.at("seconds")};
    }
    return playback;
}

/// A field that is read with a default is one that older screens lack.
ScreenState state_in(const json& saved, const Skeleton& skeleton) {
    const auto joint = [&](const char* key) {
        return static_cast<JointId>(std::clamp<int>(saved.at(key), 0, std::max(0, skeleton.size() - 1)));
    };
    const std::array<float, 6> camera = saved.at("camera");
    ScreenState state{
        .camera = {{camera[0], camera[1], camera[2]}, camera[3], camera[4], std::max(camera[5], 1e-9F)},
        .view = named(saved.at("view"), all_views),
        .comparing = saved.at("comparing"),
        .wireframe = saved.at("wireframe"),
        .bones = saved.at("bones"),
        .own_colours = saved.value("own_colours", true),
        .joint = joint("joint"),
        .painted_joint = joint("painted_joint"),
        .playback = playback_in(saved),
        .in_hand = saved.at("painting").get<bool>() ? Tool::paint
                                                    : value_named(all_tools, saved.value("in_hand", "")),
        .brush = {.mode = named(saved.at("mode"), all_paint_modes),
                  .weight = std::clamp<float>(saved.at("weight"), 0, 1),
                  .size = std::clamp<float>(saved.at("size"), Brush::smallest, Brush::largest)},
        .pick = numbered(saved.value("pick", 0), Pick::bone),
        .smooth_everything = saved.at("smooth_everything"),
        .smoothing_passes = std::clamp<int>(saved.at("passes"), 1, most_smoothing_passes),
        .limit = std::clamp<int>(saved.at("limit"), 1, most_influences),
        .tone = numbered(saved.at("tone"), Tone::refused),
        .reply = saved.at("reply")};
    state.answer.assign(saved.at("answer"));
    return state;
}

json json_of(const ScreenState& state) {
    const Camera& camera = state.camera;
    json saved{{"camera",
                {camera.target.x, camera.target.y, camera.target.z, camera.yaw_degrees, camera.pitch_degrees,
                 camera.distance}},
               {"view", name_of(state.view)},
               {"comparing", state.comparing},
               {"wireframe", state.wireframe},
               {"bones", state.bones},
               {"own_colours", state.own_colours},
               {"joint", state.joint},
               {"painted_joint", state.painted_joint},
               {"loops", state.playback.loops},
               {"painting", state.in_hand == Tool::paint},
               {"in_hand", state.in_hand ? name_of(*state.in_hand) : ""},
               {"mode", name_of(state.brush.mode)},
               {"weight", state.brush.weight},
               {"size", state.brush.size},
               {"pick", static_cast<int>(state.pick)},
               {"smooth_everything", state.smooth_everything},
               {"passes", state.smoothing_passes},
               {"limit", state.limit},
               {"tone", static_cast<int>(state.tone)},
               {"reply", state.reply},
               {"answer", state.answer.text()}};
    if (const auto& playhead = state.playback.playhead) {
        saved["clip"] = playhead->clip;
        // A playing clip would keep the text changing, and so keep it from being stored.
        saved["seconds"] = state.playback.playing ? 0 : playhead->seconds;
    }
    return saved;
}

std::string one_line(const json& saved) {
    return saved.dump(-1, ' ', false, json::error_handler_t::replace);
}

} // namespace

std::string_view name_of(const Contender& contender) {
    return contender.source == Contender::Source::present ? "present"
           : contender.source == Contender::Source::file  ? "file"
                                                          : name_of(contender.method);
}

std::vector<Contender> all_contenders() {
    std::vector<Contender> contenders{{Contender::Source::present}, {Contender::Source::file}};
    for (const BindMethod method : all_bind_methods) {
        if (method != BindMethod::empty) {
            contenders.push_back({Contender::Source::bind, method});
        }
    }
    return contenders;
}

std::string text_of(const ScreenState& state) {
    return one_line(json_of(state));
}

std::string text_of(const ScreenState& state, const SandboxState& sandbox) {
    json saved = json_of(state);
    saved["sandbox"] = {{"page", sandbox.page},
                        {"method", name_of(sandbox.method)},
                        {"resolution", sandbox.voxel.resolution},
                        {"falloff", sandbox.voxel.falloff},
                        {"limit", sandbox.limit},
                        {"solver", sandbox.solver},
                        {"left", name_of(sandbox.sides[0])},
                        {"right", name_of(sandbox.sides[1])},
                        {"sides_chosen", sandbox.sides_chosen}};
    return one_line(saved);
}

ScreenState read_screen(std::string_view text, ScreenState opening, const Skeleton& skeleton) {
    try {
        return state_in(json::parse(text), skeleton);
    } catch (const json::exception&) {
        return opening;
    }
}

SandboxState read_sandbox_state(std::string_view text) {
    try {
        const json saved = json::parse(text).at("sandbox");
        return {
            .page = saved.at("page"),
            .method = named(saved.at("method"), all_bind_methods),
            .voxel = {std::clamp<int>(saved.at("resolution"), VoxelSettings::least_resolution,
                                      VoxelSettings::most_resolution),
                      std::clamp<float>(saved.at("falloff"), 0, 1)},
            .limit = std::clamp<int>(saved.at("limit"), 1, most_influences),
            .solver = saved.at("solver"),
            .sides = {named(saved.at("left"), all_contenders()), named(saved.at("right"), all_contenders())},
            .sides_chosen = saved.at("sides_chosen")};
    } catch (const json::exception&) {
        return {};
    }
}

ScreenState opening_state(const Camera& camera, const Skeleton& skeleton) {
    const auto first = std::ranges::find_if(skeleton.joints, &Joint::deforms);
    const auto joint =
        static_cast<JointId>(first == skeleton.joints.end() ? 0 : first - skeleton.joints.begin());
    return {.camera = camera, .joint = joint, .painted_joint = joint};
}

} // namespace weightroom
