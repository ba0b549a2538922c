#include "app/screens/screen_state.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text.h"

namespace weightroom {
namespace {

using nlohmann::json;

ScreenState opening_state(const Attempt& attempt) {
    ScreenState state{.camera = attempt.opening_camera(), .limit = attempt.record().limit};
    const Skeleton& skeleton = attempt.body().skeleton;
    const auto first = std::ranges::find_if(skeleton.joints, &Joint::deforms);
    const auto movement = attempt.movement();
    state.joint = movement ? movement->joint : static_cast<JointId>(first - skeleton.joints.begin());
    state.painted_joint = state.joint;
    return state;
}

ScreenState state_in(const json& saved, const Attempt& attempt) {
    const auto joint = [&](const char* key) {
        return static_cast<JointId>(std::clamp<int>(saved.at(key), 0, attempt.body().skeleton.size() - 1));
    };
    const std::array<float, 6> camera = saved.at("camera");
    const View view = value_named(all_views, saved.at("view").get<std::string>()).value_or(View::shaded);
    const PaintMode mode =
        value_named(all_paint_modes, saved.at("mode").get<std::string>()).value_or(PaintMode::add);
    ScreenState state{
        .camera = {{camera[0], camera[1], camera[2]}, camera[3], camera[4], std::max(camera[5], 1e-9F)},
        .view = attempt.locked(view) ? View::shaded : view,
        .comparing = saved.at("comparing"),
        .wireframe = saved.at("wireframe"),
        .bones = saved.at("bones"),
        .joint = joint("joint"),
        .painted_joint = joint("painted_joint"),
        .brush = {.in_hand = saved.at("painting"),
                  .mode = mode,
                  .weight = std::clamp<float>(saved.at("weight"), 0, 1),
                  .size = std::clamp<float>(saved.at("size"), Brush::smallest, Brush::largest)},
        .smooth_everything = saved.at("smooth_everything"),
        .smoothing_passes = std::clamp<int>(saved.at("passes"), 1, most_smoothing_passes),
        .limit = std::clamp<int>(saved.at("limit"), 1, most_influences),
        .tone = static_cast<Tone>(std::clamp<int>(saved.at("tone"), 0, static_cast<int>(Tone::refused))),
        .reply = saved.at("reply")};
    state.answer.assign(saved.at("answer"));
    return state;
}

} // namespace

std::string screen_text(const ScreenState& state) {
    const Camera& camera = state.camera;
    const json saved{{"camera",
                      {camera.target.x, camera.target.y, camera.target.z, camera.yaw_degrees,
                       camera.pitch_degrees, camera.distance}},
                     {"view", name_of(state.view)},
                     {"comparing", state.comparing},
                     {"wireframe", state.wireframe},
                     {"bones", state.bones},
                     {"joint", state.joint},
                     {"painted_joint", state.painted_joint},
                     {"painting", state.brush.in_hand},
                     {"mode", name_of(state.brush.mode)},
                     {"weight", state.brush.weight},
                     {"size", state.brush.size},
                     {"smooth_everything", state.smooth_everything},
                     {"passes", state.smoothing_passes},
                     {"limit", state.limit},
                     {"tone", static_cast<int>(state.tone)},
                     {"reply", state.reply},
                     {"answer", state.answer.text()}};
    return saved.dump(-1, ' ', false, json::error_handler_t::replace);
}

ScreenState read_screen(std::string_view text, const Attempt& attempt) {
    try {
        return state_in(json::parse(text), attempt);
    } catch (const json::exception&) {
        return opening_state(attempt);
    }
}

} // namespace weightroom
