#include "app/screens/rigging/bone_editor.h"

#include <algorithm>

#include "app/screens/bone_sketch.h"
#include "app/screens/rigging/rig_notes.h"
#include "app/screens/viewport_notes.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom {
namespace {

/// The axes that the roll turns, at the middle of the bone.
void draw_roll(const PictureFrame& frame, const Joint& joint, float roll_degrees) {
    const Affine axes = bone_frame(joint, roll_degrees);
    const Vec3 middle = lerp(joint.head, mean_tip(joint), 0.5F);
    const float size = 0.035F * frame.camera.distance;
    for (const auto& [axis, letter] : {std::pair(axes.x, "X"), std::pair(axes.z, "Z")}) {
        draw_stroke(frame, middle, middle + axis * size, colour::warning);
        if (const auto at = frame.pixel_of(middle + axis * (1.2F * size))) {
            draw_tag(*at, {0.5F, 0.5F}, letter, {Font::small, colour::warning});
        }
    }
}

} // namespace

void BoneEditor::stop() {
    on = false;
    held_.reset();
    move_.reset();
    moved_.reset();
}

std::optional<BoneEditor::Grip> BoneEditor::grip_at(const PictureFrame& frame) const {
    const Skeleton& skeleton = desk_.body().skeleton;
    const ImVec2 pointer = ImGui::GetMousePos();
    const auto head = joint_at(skeleton, desk_.state.joint, frame);
    if (head && (head == desk_.state.joint || !std::ranges::binary_search(desk_.hidden_joints(), *head))) {
        return Grip{*head, false, pointer};
    }
    const auto tail =
        skeleton.joints.empty() ? std::nullopt : frame.pixel_of(mean_tip(skeleton[desk_.state.joint]));
    return tail && length(*tail - pointer) < px(joint_reach_units)
               ? std::optional(Grip{desk_.state.joint, true, pointer})
               : std::nullopt;
}

void BoneEditor::follow(const PictureFrame& frame, const Grip& grip) {
    const ImVec2 way = ImGui::GetMousePos() - grip.pressed_at;
    if (!ImGui::IsMousePosValid() || (!move_ && length(way) <= px(pick_slack_units))) {
        return;
    }
    const Joint& joint = desk_.body().skeleton[grip.joint];
    const Vec3 from = grip.tail ? mean_tip(joint) : joint.head;
    rigging::EditBone move{.joint = grip.joint, .mirror = mirror};
    (grip.tail ? move.tail : move.head) =
        frame.place_beside(from, frame.pixel_of(from).value_or(grip.pressed_at) + way);
    if (auto shown = rig_preview(desk_.bench(), {move})) {
        moved_ = std::move(shown->skeleton);
        move_ = move;
    }
}

bool BoneEditor::take_pointer(const PictureFrame& frame, const Figure& /*figure*/, bool camera_has_it) {
    const bool settled = desk_.queue().empty();
    if (take_key(Key::escape)) {
        const bool was_dragging = held_.has_value();
        stop();
        on = was_dragging;
    }
    if (!held_ && (settled || (moved_ && moved_->size() != desk_.body().skeleton.size()))) {
        moved_.reset();
    }
    hovered_ = held_                                                 ? held_
               : ImGui::IsItemHovered() && !camera_has_it && settled ? grip_at(frame)
                                                                     : std::nullopt;
    if (hovered_) {
        ui().cursor = Cursor::hand;
    }
    if (held_ && ImGui::IsMouseDown(ImGuiMouseButton_Left) && settled) {
        follow(frame, *held_);
    } else if (held_) {
        held_.reset();
        hovered_.reset();
        if (const auto move = std::exchange(move_, std::nullopt); move && settled) {
            desk_.send(action_of({*move}));
        }
    } else if (hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ui().input.held.alt) {
        desk_.land();
        desk_.choose_joint(hovered_->joint);
        held_ = hovered_;
    }
    return held_.has_value();
}

void BoneEditor::draw_over(const PictureFrame& frame) const {
    const Skeleton& shown = moved_ ? *moved_ : desk_.body().skeleton;
    if (shown.joints.empty()) {
        return;
    }
    const std::vector<JointId> hidden = desk_.hidden_joints();
    for (JointId joint = 0; joint < shown.size(); ++joint) {
        if (!std::ranges::binary_search(hidden, joint)) {
            const ImU32 ink = shown[joint].deforms ? colour::text : colour::disabled;
            draw_bones(frame, shown[joint], ink);
            draw_head(frame, shown[joint], ink, false);
        }
    }
    const Joint& chosen = shown[desk_.state.joint];
    draw_bones(frame, chosen, colour::accent);
    draw_roll(frame, chosen, desk_.rigging()->bones[desk_.state.joint].roll_degrees);
    draw_head(frame, chosen, colour::accent, true);
    if (const auto tail = frame.pixel_of(mean_tip(chosen))) {
        ImGui::GetWindowDrawList()->AddCircle(*tail, px(7), colour::accent, 0, px(2));
    }
    if (hovered_) {
        const Joint& joint = shown[hovered_->joint];
        draw_hovered(frame, hovered_->tail ? mean_tip(joint) : joint.head,
                     hovered_->tail ? "Tail of " + joint.name : joint.name);
    }
}

} // namespace weightroom
