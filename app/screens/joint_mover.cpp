#include "app/screens/joint_mover.h"

#include "app/screens/bone_sketch.h"
#include "app/screens/desk.h"
#include "engine/edit/move_joint.h"

namespace weightroom {
namespace {

/// Longer than the gap between repeated clicks, so that a run of them costs one bind.
constexpr double nudge_pause_seconds = 0.7;
/// A nudge is the power of ten nearest to this share of the model's size: a centimetre on a person.
constexpr float nudge_share = 0.003F;

/// A ring where the joint was, and a line to where it is.
void draw_trail(const PictureFrame& frame, Vec3 was, Vec3 now) {
    const auto from = frame.pixel_of(was);
    const auto to = frame.pixel_of(now);
    if (was != now && from && to) {
        ImGui::GetWindowDrawList()->AddLine(*from, *to, faded(colour::bar, 0.8F), px(1));
        ImGui::GetWindowDrawList()->AddCircle(*from, px(5), faded(colour::bar, 0.8F), 0, px(2));
    }
}

} // namespace

void JointMover::start() {
    on_ = true;
    come_to_rest(desk_);
}

void JointMover::stop() {
    if (send_at_) {
        send();
    }
    on_ = false;
    drag_.reset();
    move_.reset();
}

void JointMover::update() {
    if (on_ && !is_at_rest(desk_)) {
        stop();
    }
    if (sent_ && desk_.queue().empty()) {
        sent_ = false;
        move_.reset();
    }
    if (send_at_ && ImGui::GetTime() < *send_at_ && move_->joint == desk_.state.joint) {
        busy_for(*send_at_ - ImGui::GetTime());
    } else if (send_at_) {
        send();
    }
}

Skeleton JointMover::skeleton() const {
    return move_ ? with_joint_moved(desk_.body(), move_->joint, move_->place, move_->mirror)
                 : desk_.body().skeleton;
}

std::string_view JointMover::why_not() const {
    return desk_.queue().empty() ? "" : while_working(desk_);
}

Button JointMover::switch_button(float width, std::string_view why_not_open) const {
    return {.name = "move",
            .label = "Move joints",
            .icon = icon::hand,
            .width = width,
            .on = on_,
            .tip = on_ ? "Back to posing (Esc)"
                       : "Put a joint where it should turn. Each move binds again, as one undo step.",
            .why_not = why_not_open};
}

float JointMover::step() const {
    return std::pow(10.0F, std::round(std::log10(nudge_share * desk_.body().surface.extent)));
}

void JointMover::hold(Vec3 place) {
    move_ = action::MoveJoint{desk_.state.joint, place, mirror, bind_ ? bind_() : action::Bind{}};
    sent_ = false;
}

void JointMover::send() {
    send_at_.reset();
    sent_ = true;
    desk_.send(*move_);
}

void JointMover::move_to(Vec3 place) {
    hold(place);
    send();
}

void JointMover::nudge(Vec3 direction) {
    hold(skeleton()[desk_.state.joint].head + direction * step());
    send_at_ = ImGui::GetTime() + nudge_pause_seconds;
    busy_for(0);
}

void JointMover::take_keys(const PictureFrame& frame) {
    if (take_key(Key::escape)) {
        if (drag_ || send_at_) {
            drag_.reset();
            send_at_.reset();
            move_.reset();
        } else {
            stop();
        }
    }
    const Affine view = camera_frame(frame.camera);
    for (const auto& [key, direction] : {std::pair(Key::left, -view.x), std::pair(Key::right, view.x),
                                         std::pair(Key::up, view.y), std::pair(Key::down, -view.y)}) {
        if (!drag_ && why_not().empty() && take_key(key)) {
            nudge(direction);
        }
    }
}

void JointMover::follow_drag(const PictureFrame& frame, const Drag& drag) {
    const ImVec2 pointer = ImGui::GetMousePos();
    if (!ImGui::IsMousePosValid() || (!move_ && length(pointer - drag.pressed_at) <= px(pick_slack_units))) {
        return;
    }
    hold(frame.place_beside(desk_.body().skeleton[desk_.state.joint].head, pointer + drag.offset));
}

bool JointMover::take_pointer(const PictureFrame& frame, const Figure& /*figure*/, bool camera_has_it) {
    const bool free = ImGui::IsItemHovered() && !camera_has_it && !move_ && why_not().empty();
    const Skeleton& skeleton = desk_.body().skeleton;
    take_keys(frame);
    hovered_ = drag_  ? std::optional(desk_.state.joint)
               : free ? joint_at(skeleton, desk_.state.joint, frame)
                      : std::nullopt;
    if (hovered_) {
        ui().cursor = Cursor::hand;
    }
    if (drag_ && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        follow_drag(frame, *drag_);
    } else if (drag_) {
        drag_.reset();
        if (move_) {
            send();
        }
    } else if (hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ui().input.held.alt) {
        const ImVec2 pointer = ImGui::GetMousePos();
        desk_.land();
        desk_.choose_joint(*hovered_);
        drag_ = Drag{pointer, frame.pixel_of(skeleton[*hovered_].head).value_or(pointer) - pointer};
    }
    return drag_.has_value();
}

void JointMover::draw_over(const PictureFrame& frame) const {
    const Skeleton shown = skeleton();
    const JointId chosen = desk_.state.joint;
    const JointId twin = mirror ? desk_.body().symmetry.joint_twin[chosen].value_or(chosen) : chosen;
    for (const Joint& joint : shown.joints) {
        if (joint.deforms) {
            draw_bones(frame, joint, colour::text);
        }
    }
    for (const Joint& joint : shown.joints) {
        draw_head(frame, joint, joint.deforms ? colour::text : colour::disabled, false);
    }
    for (const JointId joint : {twin, chosen}) {
        const ImU32 ink = joint == chosen ? colour::accent : colour::accent_hovered;
        draw_bones(frame, shown[joint], ink);
        draw_trail(frame, desk_.body().skeleton[joint].head, shown[joint].head);
        draw_head(frame, shown[joint], ink, joint == chosen);
    }
    if (hovered_) {
        draw_hovered(frame, shown[*hovered_].head, shown[*hovered_].name);
    }
}

} // namespace weightroom
