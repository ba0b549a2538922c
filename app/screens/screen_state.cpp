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

Brush brush_in(const json& saved) {
    const Brush usual;
    return {
        .mode = named(saved.at("mode"), all_paint_modes),
        .weight = std::clamp<float>(saved.at("weight"), 0, 1),
        .size = std::clamp<float>(saved.at("size"), Brush::smallest, Brush::largest),
        .factor = std::clamp(saved.value("factor", usual.factor), 0.0F, most_weight(PaintMode::scale)),
        .extras = {.strength = std::clamp(saved.value("strength", usual.extras.strength), 0.0F, 1.0F),
                   .shape = {named(saved.value("falloff", ""), all_falloffs), saved.value("through", false)},
                   .mirror = saved.value("mirror", false)}};
}

ToolSettings tools_in(const json& saved, const Skeleton& skeleton) {
    const ToolSettings usual;
    const auto share = [&](const char* key, float otherwise) {
        return std::clamp(saved.value(key, otherwise), 0.0F, 1.0F);
    };
    const int move_to = saved.value("move_to", -1);
    return {.page = numbered(saved.value("page", 0), ToolPage::mesh),
            .unfolded = saved.value("unfolded", usual.unfolded),
            .takes_hidden = saved.value("takes_hidden", usual.takes_hidden),
            .chisel = {share("chisel_amount", usual.chisel.amount), share("chisel_edge", usual.chisel.edge)},
            .radial = saved.value("radial", usual.radial),
            .gradient_from = share("gradient_from", usual.gradient_from),
            .gradient_to = share("gradient_to", usual.gradient_to),
            .clean_threshold = std::clamp(saved.value("clean_threshold", usual.clean_threshold),
                                          ToolSettings::least_threshold, ToolSettings::most_threshold),
            .move_to = move_to >= 0 && move_to < skeleton.size()
                           ? std::optional(static_cast<JointId>(move_to))
                           : std::nullopt};
}

json json_of(const ToolSettings& tools) {
    return {
        {"page", static_cast<int>(tools.page)},     {"unfolded", tools.unfolded},
        {"takes_hidden", tools.takes_hidden},       {"chisel_amount", tools.chisel.amount},
        {"chisel_edge", tools.chisel.edge},         {"radial", tools.radial},
        {"gradient_from", tools.gradient_from},     {"gradient_to", tools.gradient_to},
        {"clean_threshold", tools.clean_threshold}, {"move_to", tools.move_to ? int{*tools.move_to} : -1}};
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
        .ghost = saved.value("ghost", false),
        .joint = joint("joint"),
        .painted_joint = joint("painted_joint"),
        .playback = playback_in(saved),
        .in_hand = saved.at("painting").get<bool>() ? Implement::paint
                                                    : value_named(all_implements, saved.value("in_hand", "")),
        .brush = brush_in(saved),
        .pick = numbered(saved.value("pick", 0), Pick::lasso),
        .tools = tools_in(saved.value("tools", json::object()), skeleton),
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
               {"ghost", state.ghost},
               {"joint", state.joint},
               {"painted_joint", state.painted_joint},
               {"loops", state.playback.loops},
               {"painting", state.in_hand == Implement::paint},
               {"in_hand", state.in_hand ? name_of(*state.in_hand) : ""},
               {"mode", name_of(state.brush.mode)},
               {"weight", state.brush.weight},
               {"size", state.brush.size},
               {"factor", state.brush.factor},
               {"strength", state.brush.extras.strength},
               {"falloff", name_of(state.brush.extras.shape.falloff)},
               {"through", state.brush.extras.shape.through},
               {"mirror", state.brush.extras.mirror},
               {"tools", json_of(state.tools)},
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
                        {"rig_tool", name_of(sandbox.rig_tool)},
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
            .rig_tool = value_named(all_tools, saved.value("rig_tool", "")).value_or(Tool::preflight),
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
