#include "app/screens/gestures.h"

#include "app/screens/picking.h"
#include "app/viewport/scene.h"
#include "exercises/editing.h"

namespace weightroom {
namespace {

constexpr float handle_reach_units = 9;
/// A press that wanders less than this is still a click.
constexpr float click_slack_units = 4;
/// Dabs lie this share of the radius apart, which leaves no scallops along a stroke's edge.
constexpr float dab_spacing = 0.25F;

std::optional<JointId> handle_at(const Figure& figure, const PictureFrame& frame, ImVec2 pointer) {
    std::optional<JointId> nearest;
    float reach = px(handle_reach_units);
    for (JointId joint = 0; joint < figure.skeleton.size(); ++joint) {
        const auto pixel = frame.pixel_of(figure.skeleton[joint].head);
        if (pixel && has_handle(figure.skeleton[joint]) && length(*pixel - pointer) < reach) {
            reach = length(*pixel - pointer);
            nearest = joint;
        }
    }
    return nearest;
}

void turn_wheel(Desk& desk, const PictureFrame& frame) {
    constexpr float pan_per_notch = 0.06F;
    constexpr float orbit_degrees_per_notch = 6;
    const FrameInput& input = ui().input;
    if (input.wheel.x == 0 && input.wheel.y == 0) {
        return;
    }
    desk.land();
    Camera& camera = desk.state.camera;
    if (input.held.shift) {
        camera = panned(camera, input.wheel.x * pan_per_notch, input.wheel.y * pan_per_notch);
    } else if (std::abs(input.wheel.x) > std::abs(input.wheel.y)) {
        camera = orbited(camera, input.wheel.x * orbit_degrees_per_notch, 0);
    } else {
        camera = zoomed(camera, input.wheel.y, PictureFrame{frame.rect, camera}.ray_at(ImGui::GetMousePos()),
                        desk.body().surface.extent);
    }
}

/// While the lesson's joint is at hand, the whole limb below it is its lever: someone told to lift the arm
/// may well take it by the wrist.
JointId lever_for(const Desk& desk, JointId taken) {
    const auto movement = desk.movement();
    const bool at_hand = movement && movement->joint == desk.state.joint;
    return at_hand && carried_by(desk.body().skeleton, movement->joint)[taken] ? movement->joint : taken;
}

bool in_use(const Desk& desk, Implement tool) {
    return desk.state.in_hand == tool && !desk.state.comparing && desk.why_not_edit().empty();
}

} // namespace

bool painting(const Desk& desk) {
    return in_use(desk, Implement::paint);
}

bool selecting(const Desk& desk) {
    return in_use(desk, Implement::select);
}

PaintMode mode_in_effect(const Brush& brush) {
    const Modifiers held = ui().input.held;
    return held.shift ? PaintMode::smooth : held.ctrl ? PaintMode::subtract : brush.mode;
}

float brush_radius(const Desk& desk) {
    return desk.usual_brush_radius() * desk.state.brush.size;
}

std::optional<Rect> Gestures::box() const {
    if (!std::holds_alternative<Selecting>(drag_) ||
        length(last_at_ - pressed_at_) <= px(click_slack_units)) {
        return std::nullopt;
    }
    return Rect{{std::min(pressed_at_.x, last_at_.x), std::min(pressed_at_.y, last_at_.y)},
                {std::max(pressed_at_.x, last_at_.x), std::max(pressed_at_.y, last_at_.y)}};
}

void Gestures::update(Desk& desk, const Figure& figure, Rect rect, Reach reach) {
    const PictureFrame frame{rect, desk.state.camera};
    const ImVec2 pointer = ImGui::GetMousePos();
    const bool hovered = ImGui::IsItemHovered();
    const bool handles = desk.state.bones && reach == Reach::character && !painting(desk) &&
                         (!selecting(desk) || desk.state.pick == Pick::bone);
    handle_ = hovered && handles && !under_way() ? handle_at(figure, frame, pointer) : std::nullopt;
    const bool brush_shows =
        under_way() ? std::holds_alternative<Painting>(drag_) : hovered && painting(desk);
    brush_place_ =
        brush_shows ? first_hit(figure.positions, figure.triangles, frame.ray_at(pointer)) : std::nullopt;

    if (under_way()) {
        if (!ImGui::IsMouseDown(button_)) {
            release(desk, figure, frame);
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
    if (handle_ || std::holds_alternative<Posing>(drag_)) {
        ui().cursor = Cursor::hand;
    } else if (brush_place_ || (hovered && selecting(desk))) {
        ui().cursor = Cursor::cross;
    }
}

void Gestures::press(Desk& desk, const Figure& figure, const PictureFrame& frame, ImGuiMouseButton button,
                     Reach reach) {
    desk.land();
    button_ = button;
    pressed_at_ = last_at_ = ImGui::GetMousePos();
    const Modifiers held = ui().input.held;
    const auto hit = first_hit(figure.positions, figure.triangles, frame.ray_at(pressed_at_));
    const bool works = button == ImGuiMouseButton_Left && !held.alt && reach == Reach::character;
    const bool on_character = works && (hit || handle_);
    if (on_character || (works && selecting(desk))) {
        desk.state.playback.playing = false; // Nobody can aim at skin that moves.
    }
    if (works && selecting(desk)) {
        drag_ = Selecting{select_mode_held(), {hit, handle_}};
    } else if (on_character && painting(desk)) {
        const float radius = brush_radius(desk);
        const Brush& brush = desk.state.brush;
        const float step =
            pixels_across(frame.camera, hit->on(figure.positions), dab_spacing * radius, frame.rect.height());
        Painting started{.stroke = {.paint = {desk.state.painted_joint, mode_in_effect(brush), brush.weight},
                                    .radius = radius,
                                    .dabs = {hit->on(desk.body().mesh.positions)}},
                         .steps = EvenSteps({pressed_at_.x, pressed_at_.y}, std::max(1.0F, step)),
                         .skin = figure.positions};
        desk.hold_weights(std::make_shared<const Weights>(preview(desk.bench(), started.stroke)));
        drag_ = std::move(started);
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
        joint = lever_for(desk, body.territory.home(body.surface.point_of[pressed.hit->nearest_vertex()]));
        taken_at = pressed.hit->on(figure.positions);
    }
    drag_ = Posing{joint, transform_point(inverse(figure.matrices[joint]), taken_at),
                   frame.pixel_of(taken_at).value_or(pressed_at_) - pressed_at_};
}

void Gestures::paint(Desk& desk, const PictureFrame& frame, Painting& painting) {
    const Mesh& mesh = desk.body().mesh;
    const std::size_t dabs_before = painting.stroke.dabs.size();
    for (const event::Move move : ui().input.path) {
        for (const Pixel pixel : painting.steps.advance({move.x, move.y})) {
            const ImVec2 at{pixel.x, pixel.y};
            const auto hit = frame.rect.contains(at)
                                 ? first_hit(painting.skin, mesh.triangles, frame.ray_at(at))
                                 : std::nullopt;
            if (hit) {
                painting.stroke.dabs.push_back(hit->on(mesh.positions));
            }
        }
    }
    if (painting.stroke.dabs.size() != dabs_before) {
        desk.hold_weights(std::make_shared<const Weights>(preview(desk.bench(), painting.stroke)));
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
        const ImVec2 turn = moved * (orbit_degrees_per_unit / ui().scale);
        const ImVec2 slide = moved * (1 / frame.rect.height());
        desk.state.camera =
            looking->pans ? panned(frame.camera, slide.x, slide.y) : orbited(frame.camera, turn.x, turn.y);
    } else if (const auto* posing = std::get_if<Posing>(&drag_)) {
        for (const event::Move move : ui().input.path) {
            const Ray ray =
                without_clip(figure, posing->joint, frame.ray_at(ImVec2(move.x, move.y) + posing->offset));
            desk.hold_pose(reach_toward(desk.body().skeleton, desk.pose(), posing->joint, posing->grip, ray));
        }
    } else if (auto* stroke = std::get_if<Painting>(&drag_)) {
        paint(desk, frame, *stroke);
    }
}

void Gestures::release(Desk& desk, const Figure& figure, const PictureFrame& frame) {
    if (const auto* click = std::get_if<Undecided>(&drag_)) {
        if (click->handle) {
            desk.choose_joint(*click->handle);
        }
        desk.place_marker(click->hit);
    } else if (std::holds_alternative<Posing>(drag_)) {
        desk.release_pose();
    } else if (auto* stroke = std::get_if<Painting>(&drag_)) {
        desk.release_weights(std::move(stroke->stroke));
    } else if (const auto* picking = std::get_if<Selecting>(&drag_)) {
        if (const auto dragged = box()) {
            select_in(desk, picking->mode, figure, frame, *dragged);
        } else {
            select_at(desk, picking->mode, picking->pressed.hit, picking->pressed.handle);
        }
    }
    drag_ = std::monostate{};
}

} // namespace weightroom
