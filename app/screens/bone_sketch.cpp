#include "app/screens/bone_sketch.h"

#include <algorithm>

#include "app/screens/viewport_notes.h"

namespace weightroom {

std::optional<JointId> joint_at(const Skeleton& skeleton, JointId at_hand, const PictureFrame& frame) {
    const Vec3 eye = camera_frame(frame.camera).origin;
    std::optional<JointId> best;
    float least = INFINITY;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        const auto pixel = frame.pixel_of(skeleton[joint].head);
        const float gap = pixel ? length(*pixel - ImGui::GetMousePos()) / ui().scale : INFINITY;
        const float cost = gap + (joint == at_hand ? 0.0F : 2.0F) + (skeleton[joint].deforms ? 0.0F : 1.5F) +
                           distance(eye, skeleton[joint].head) / frame.camera.distance;
        if (gap < joint_reach_units && cost < least) {
            least = cost;
            best = joint;
        }
    }
    return best;
}

void draw_bones(const PictureFrame& frame, const Joint& joint, ImU32 ink) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto head = frame.pixel_of(joint.head);
    for (const Vec3 place : joint.tips) {
        const auto tip = frame.pixel_of(place);
        const float span = head && tip ? length(*tip - *head) : 0;
        if (span < 1) {
            continue;
        }
        const ImVec2 along = *tip - *head;
        const ImVec2 across = ImVec2(-along.y, along.x) * (std::min(span / 9, px(6)) / span);
        const ImVec2 waist = *head + along * 0.18F;
        list.AddQuadFilled(*head, waist - across, *tip, waist + across, faded(ink, 0.6F));
        list.AddQuad(*head, waist - across, *tip, waist + across, faded(colour::bar, 0.6F));
    }
}

void draw_head(const PictureFrame& frame, const Joint& joint, ImU32 ink, bool large) {
    const auto at = frame.pixel_of(joint.head);
    if (!at) {
        return;
    }
    // It shrinks with a short bone, so that a far hand is no blot.
    const float span = length(frame.pixel_of(mean_tip(joint)).value_or(*at) - *at);
    const float radius = large ? px(7) : std::clamp(span / 5, px(3), px(5));
    ImGui::GetWindowDrawList()->AddCircleFilled(*at, radius + px(1), faded(colour::bar, 0.8F));
    ImGui::GetWindowDrawList()->AddCircleFilled(*at, radius, ink);
}

void draw_hovered(const PictureFrame& frame, Vec3 place, std::string_view name) {
    if (const auto at = frame.pixel_of(place)) {
        ImGui::GetWindowDrawList()->AddCircle(*at, px(joint_reach_units), colour::text, 0, px(2));
        draw_tag(*at - ImVec2(0, px(16)), {0.5F, 1}, name, {Font::small});
    }
}

} // namespace weightroom
