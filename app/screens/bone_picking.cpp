#include "app/screens/bone_picking.h"

#include "app/screens/viewport_notes.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {
namespace {

bool can_pick(const Desk& desk) {
    return desk.why_not_view(View::weights).empty();
}

bool chord_held() {
    return ui().input.held.ctrl && ui().input.held.shift;
}

std::optional<Hit> skin_under_pointer(const Figure& figure, const PictureFrame& frame) {
    return figure.first_hit(frame.ray_at(ImGui::GetMousePos()));
}

} // namespace

JointId home_at(const Desk& desk, const Hit& hit) {
    const Body& body = desk.body();
    return body.territory.empty() ? desk.state.joint
                                  : body.territory.home(body.surface.point_of[hit.nearest_vertex()]);
}

JointId bone_at(const Desk& desk, const Hit& hit) {
    const Influences blend = weights_at(*desk.weights(), hit);
    return dominant_joint(blend).value_or(home_at(desk, hit));
}

void pick_bone_by_click(Desk& desk, const Hit& hit) {
    if (can_pick(desk) && (!desk.movement() || desk.state.view == View::dominant)) {
        desk.choose_joint(bone_at(desk, hit));
    }
}

bool pick_bone_by_chord(Desk& desk, const Figure& figure, const PictureFrame& frame) {
    if (!chord_held() || !ImGui::IsItemClicked(ImGuiMouseButton_Left) || !can_pick(desk)) {
        return false;
    }
    const auto hit = skin_under_pointer(figure, frame);
    if (hit) {
        desk.choose_joint(bone_at(desk, *hit));
    }
    return hit.has_value();
}

void draw_bone_name(const Desk& desk, const Figure& figure, const PictureFrame& frame) {
    const bool wanted = chord_held() || (desk.state.view == View::dominant && !desk.state.in_hand);
    if (!wanted || !can_pick(desk) || !ImGui::IsWindowHovered() ||
        !frame.rect.contains(ImGui::GetMousePos())) {
        return;
    }
    if (const auto hit = skin_under_pointer(figure, frame)) {
        draw_tag(ImGui::GetMousePos() - ImVec2(0, px(16)), {0.5F, 1},
                 desk.body().skeleton[bone_at(desk, *hit)].name, {Font::small});
    }
}

} // namespace weightroom
