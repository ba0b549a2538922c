#include "app/screens/gestures.h"

#include <fmt/core.h>

#include "app/screens/bone_picking.h"
#include "app/screens/looking.h"
#include "app/screens/rigging/rig_notes.h"
#include "app/screens/tools/cursors.h"
#include "app/screens/tools/in_hand.h"
#include "app/viewport/scene.h"
#include "engine/controls/solve.h"
#include "exercises/rigging/joint_roles.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

constexpr float handle_reach_units = 9;

std::optional<JointId> handle_at(const Desk& desk, const Figure& figure, const PictureFrame& frame,
                                 ImVec2 pointer) {
    const std::vector<JointId> hidden = desk.hidden_joints();
    // A comparison's pane may not have caught up with the skeleton yet.
    if (figure.skeleton.size() != desk.body().skeleton.size()) {
        return std::nullopt;
    }
    if (const auto control =
            control_at({frame, figure, desk.body().skeleton, *desk.rigging(), hidden}, pointer)) {
        return control;
    }
    std::optional<JointId> nearest;
    float reach = px(handle_reach_units);
    for (JointId joint = 0; joint < figure.skeleton.size(); ++joint) {
        const auto pixel = frame.pixel_of(figure.skeleton[joint].head);
        if (pixel && has_handle(figure.skeleton[joint]) && !std::ranges::binary_search(hidden, joint) &&
            length(*pixel - pointer) < reach) {
            reach = length(*pixel - pointer);
            nearest = joint;
        }
    }
    return nearest;
}

void turn_wheel(Desk& desk, const PictureFrame& frame) {
    if (ui().input.wheel.x != 0 || ui().input.wheel.y != 0) {
        desk.land();
        desk.state.camera = wheeled({frame.rect, desk.state.camera}, desk.body().surface.extent);
    }
}

/// While the lesson's joint is at hand, the whole limb below it is its lever: someone told to lift the arm
/// may well take it by the wrist.
JointId lever_for(const Desk& desk, JointId taken) {
    const auto movement = desk.movement();
    const bool at_hand = movement && movement->joint == desk.state.joint;
    return at_hand && carried_by(desk.body().skeleton, movement->joint)[taken] ? movement->joint : taken;
}

/// Whether a press on the skin goes to the thing in hand.
bool aiming(const Desk& desk) {
    return painting(desk) || in_use(desk, Implement::gradient) || in_use(desk, Implement::sample);
}

void take_sample(Desk& desk, const Hit& place) {
    Brush& brush = desk.state.brush;
    brush.weight = sampled_weight(desk, place);
    brush.mode = PaintMode::replace;
    pick_up(desk, Implement::paint);
    desk.say(fmt::format("{} has {:.3f} there. The brush now paints that weight, with Replace.",
                         desk.body().skeleton[desk.state.painted_joint].name, brush.weight));
}

} // namespace

bool painting(const Desk& desk) {
    return in_use(desk, Implement::paint);
}

bool selecting(const Desk& desk) {
    return in_use(desk, Implement::select);
}

void Gestures::draw_tool(const Desk& desk, const Figure& figure, const PictureFrame& frame) const {
    if (const auto* tool = std::get_if<Working>(&drag_)) {
        (*tool)->draw(desk, figure, frame);
    } else if (aim_ && painting(desk)) {
        draw_brush_cursor(desk, figure, frame, *aim_, mode_in_effect(desk.state.brush), Glow::on);
    } else if (aim_ && in_use(desk, Implement::sample)) {
        draw_sample_cursor(desk, *aim_);
    }
}

void Gestures::update(Desk& desk, const Figure& figure, Rect rect, Reach reach) {
    const PictureFrame frame{rect, desk.state.camera};
    const ImVec2 pointer = ImGui::GetMousePos();
    const bool hovered = ImGui::IsItemHovered();
    const bool handles = desk.state.bones && reach == Reach::character && !aiming(desk) &&
                         (!selecting(desk) || desk.state.pick == Pick::bone);
    handle_ = hovered && handles && !under_way() ? handle_at(desk, figure, frame, pointer) : std::nullopt;
    aim_ = hovered && reach == Reach::character && !under_way() && aiming(desk)
               ? figure.first_hit(frame.ray_at(pointer))
               : std::nullopt;

    if (under_way()) {
        if (!ImGui::IsMouseDown(button_)) {
            release(desk, figure, frame);
        } else if (const auto* tool = std::get_if<Working>(&drag_)) {
            work(desk, frame, **tool);
        } else if (!ui().input.path.empty() && ImGui::IsMousePosValid()) {
            drag(desk, figure, frame);
        }
    } else if (hovered) {
        turn_wheel(desk, frame);
        for (const auto button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
            if (ImGui::IsMouseClicked(button)) {
                press(desk, figure, frame, button, reach);
            }
        }
    }
    if (handle_ || std::holds_alternative<Posing>(drag_) || std::holds_alternative<Shifting>(drag_)) {
        ui().cursor = Cursor::hand;
    } else if (aim_ || std::holds_alternative<Working>(drag_) || (hovered && selecting(desk))) {
        ui().cursor = Cursor::cross;
    }
}

void Gestures::press(Desk& desk, const Figure& figure, const PictureFrame& frame, ImGuiMouseButton button,
                     Reach reach) {
    desk.land();
    button_ = button;
    pressed_at_ = last_at_ = ImGui::GetMousePos();
    const Modifiers held = ui().input.held;
    const auto hit = figure.first_hit(frame.ray_at(pressed_at_));
    const bool works = button == ImGuiMouseButton_Left && !held.alt && reach == Reach::character;
    const bool on_character = works && (hit || handle_);
    if (on_character || (works && selecting(desk))) {
        desk.state.playback.playing = false; // Nobody can aim at skin that moves.
    }
    if (works && selecting(desk)) {
        drag_ = start_selecting(desk, {pressed_at_, hit, handle_});
    } else if (works && hit && painting(desk)) {
        drag_ = start_stroke(desk, figure, frame, {pressed_at_, hit});
        work(desk, frame, *std::get<Working>(drag_));
    } else if (works && hit && in_use(desk, Implement::gradient)) {
        drag_ = start_gradient(figure, {pressed_at_, hit});
    } else if (works && hit && in_use(desk, Implement::sample)) {
        take_sample(desk, *hit);
    } else if (works && handle_ && !held.shift && desk.why_not_pose().empty() &&
               is_control(desk.body().skeleton, *desk.rigging(), *handle_)) {
        start_shifting(desk, figure, frame, *handle_);
    } else if (on_character && !held.shift && desk.why_not_pose().empty()) {
        drag_ = Undecided{hit, handle_};
    } else {
        drag_ = Looking{.pans = held.shift};
    }
}

void Gestures::start_posing(const Desk& desk, const Figure& figure, const PictureFrame& frame,
                            Undecided pressed) {
    const Body& body = desk.body();
    JointId joint = 0;
    Vec3 taken_at; // In the present pose.
    if (pressed.handle) {
        // A handle is the end of its parent's bone, and follows the pointer. The joint at hand turns itself.
        const Joint& taken = figure.skeleton[*pressed.handle];
        const bool turns_parent =
            pressed.handle != desk.state.joint && taken.parent && has_handle(body.skeleton[*taken.parent]);
        joint = lever_for(desk, turns_parent ? *taken.parent : *pressed.handle);
        taken_at = joint == pressed.handle ? mean_tip(taken) : taken.head;
    } else {
        joint = lever_for(desk, home_at(desk, *pressed.hit));
        taken_at = pressed.hit->on(figure.positions);
    }
    drag_ = Posing{joint, transform_point(inverse(figure.matrices[joint]), taken_at),
                   frame.pixel_of(taken_at).value_or(pressed_at_) - pressed_at_};
}

void Gestures::start_shifting(Desk& desk, const Figure& figure, const PictureFrame& frame, JointId control) {
    const Vec3 shown = figure.skeleton[control].head;
    desk.state.joint = control;
    drag_ = Shifting{control, shown,
                     transform_point(posture_of(desk.bench(), desk.pose()).matrices[control],
                                     desk.body().skeleton[control].head),
                     frame.pixel_of(shown).value_or(pressed_at_) - pressed_at_};
}

void Gestures::work(Desk& desk, const PictureFrame& frame, ToolDrag& tool) {
    if (take_key(Key::escape)) {
        desk.release_weights(std::nullopt);
        drag_ = std::monostate{};
    } else if (ImGui::IsMousePosValid()) {
        tool.follow(desk, frame, ui().input.path);
    }
}

void Gestures::drag(Desk& desk, const Figure& figure, const PictureFrame& frame) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const ImVec2 moved = pointer - std::exchange(last_at_, pointer);
    if (const auto* pressed = std::get_if<Undecided>(&drag_);
        pressed != nullptr && length(pointer - pressed_at_) > px(click_slack_units)) {
        start_posing(desk, figure, frame, *pressed);
    }
    if (const auto* looking = std::get_if<Looking>(&drag_)) {
        desk.state.camera = dragged_by(frame.camera, moved, looking->pans, frame.rect.height());
    } else if (const auto* shifting = std::get_if<Shifting>(&drag_)) {
        const Vec3 way = frame.place_beside(shifting->shown, pointer + shifting->offset) - shifting->shown;
        Pose pose = desk.pose();
        pose.shifts[shifting->joint] = shift_toward(armature_of(desk.bench()), pose, pose.shifts,
                                                    shifting->joint, shifting->unplayed + way);
        desk.hold_pose(pose);
    } else if (const auto* posing = std::get_if<Posing>(&drag_)) {
        for (const event::Move move : ui().input.path) {
            const Ray ray =
                without_clip(figure, posing->joint, frame.ray_at(ImVec2(move.x, move.y) + posing->offset));
            desk.hold_pose(reach_toward(desk.body().skeleton, desk.pose(), posing->joint, posing->grip, ray));
        }
    }
}

void Gestures::release(Desk& desk, const Figure& figure, const PictureFrame& frame) {
    if (const auto* click = std::get_if<Undecided>(&drag_)) {
        if (click->handle) {
            desk.choose_joint(*click->handle);
        } else if (click->hit) {
            pick_bone_by_click(desk, *click->hit);
        }
        desk.place_marker(click->hit);
    } else if (std::holds_alternative<Posing>(drag_) || std::holds_alternative<Shifting>(drag_)) {
        desk.release_pose();
    } else if (const auto* tool = std::get_if<Working>(&drag_)) {
        (*tool)->finish(desk, figure, frame);
    }
    drag_ = std::monostate{};
}

} // namespace weightroom
