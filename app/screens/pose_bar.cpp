#include "app/screens/pose_bar.h"

#include <fmt/core.h>

#include "app/screens/picture_frame.h"

namespace weightroom {
namespace {

/// A slider on one angle of the pose. `spec` gives its name, range and place.
void angle_slider(Desk& desk, JointId joint, Axis axis, Slider spec) {
    float degrees = desk.pose().degrees(joint, axis);
    spec.value_text = fmt::format("{}°", std::lround(degrees));
    spec.step = 1;
    const Touch touch = slider(spec, degrees);
    if (touch.held) {
        Pose pose = desk.pose();
        pose.set(joint, axis, degrees);
        desk.hold_pose(pose);
    }
    if (touch.released) {
        desk.release_pose();
    }
}

void movement_row(Desk& desk) {
    const Attempt& attempt = desk.attempt();
    const auto movement = attempt.movement();
    const std::string_view why_not = !why_not_pose(attempt).empty() || movement
                                         ? why_not_pose(attempt)
                                         : "No fault is known, so there is no one movement to test.";
    const Button sweep{.name = "sweep",
                       .label = "Sweep",
                       .icon = icon::play,
                       .width = px(88),
                       .tip = "Take the lesson's joint through its whole range",
                       .why_not = why_not};
    const float width = room() - width_of(sweep) - px(12);
    if (movement) {
        const Joint& joint = desk.body().skeleton[movement->joint];
        const std::string label = fmt::format("{} · {}", joint.motion(movement->axis).label, joint.name);
        angle_slider(desk, movement->joint, movement->axis,
                     {.name = "movement",
                      .label = label,
                      .least = std::min(0.0F, movement->degrees),
                      .most = std::max(0.0F, movement->degrees),
                      .width = width,
                      .why_not = why_not});
    } else {
        draw_text(claim(width, px(metric::control)),
                  attempt.record().bound ? "Pick any joint below, or drag a limb." : "Bind first, then pose.",
                  {Font::small, colour::muted});
    }
    ImGui::SameLine(0, px(12));
    if (button(sweep)) {
        desk.sweep();
    }
}

void joint_row(Desk& desk) {
    const std::string_view why_not = why_not_pose(desk.attempt());
    const Button rest{.name = "rest",
                      .label = "Rest",
                      .icon = icon::undo,
                      .width = px(88),
                      .tip = "Put every joint back in the bind pose (R)",
                      .why_not = desk.pose().at_rest() ? "Every joint is at rest." : ""};
    draw_text(claim(px(34), px(metric::control)), "Joint", {Font::small, colour::muted});
    ImGui::SameLine();
    if (const auto joint = joint_picker(desk.body().skeleton, desk.state.joint,
                                        {.name = "joint",
                                         .width = room() - width_of(rest) - px(12),
                                         .tip = "The joint at hand. Clicking its handle picks it too.",
                                         .why_not = why_not})) {
        desk.choose_joint(*joint);
    }
    ImGui::SameLine(0, px(12));
    if (button(rest) || (rest.why_not.empty() && (typed('r') || typed('R')))) {
        desk.fly_to(Pose{}, desk.state.camera);
    }
}

void motion_row(Desk& desk) {
    const float width = std::floor((room() - 2 * px(12)) / 3);
    for (const Axis axis : all_axes) {
        const Motion& motion = desk.body().skeleton[desk.state.joint].motion(axis);
        const std::string name = "motion." + std::string(name_of(axis));
        angle_slider(desk, desk.state.joint, axis,
                     {.name = name,
                      .label = motion.label,
                      .least = motion.min_degrees,
                      .most = motion.max_degrees,
                      .width = width,
                      .tip = motion.label,
                      .why_not = motion.moves() ? why_not_pose(desk.attempt())
                                                : "This joint does not turn that way."});
        ImGui::SameLine(0, px(12));
    }
}

} // namespace

std::optional<JointId> joint_picker(const Skeleton& skeleton, JointId chosen, Choice spec) {
    std::vector<JointId> joints;
    std::vector<std::string> names;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (joint == chosen) {
            spec.chosen = joints.size();
        }
        if (joint == chosen || skeleton[joint].deforms) {
            joints.push_back(joint);
            names.push_back(skeleton[joint].name);
        }
    }
    spec.options = names;
    const auto picked = dropdown(spec);
    return picked ? std::optional(joints[*picked]) : std::nullopt;
}

void PoseBar::draw(Desk& desk, Rect rect) {
    rule_above(rect);
    const Rect pictures = rect.cut_right(px(rect.width() >= px(560) ? 206 : 140));
    rule_left_of(pictures);
    {
        const Panel panel("pose", rect, {px(14), px(12)}, false);
        movement_row(desk);
        joint_row(desk);
        motion_row(desk);
    }
    const Panel panel("pictures", pictures, {px(12), px(12)}, false);
    const ImVec2 size{share_of_line(2), 2 * px(metric::control) + px(metric::gap)};
    draw_thumbnail(desk, ShotRole::before, size);
    ImGui::SameLine();
    draw_thumbnail(desk, ShotRole::after, size);
    if (button({.name = "screenshot",
                .label = "Screenshot",
                .icon = icon::camera,
                .width = room(),
                .tip = "Save a picture of this pose: the before, or the after once you have made an edit",
                .why_not = why_not_pose(desk.attempt())})) {
        desk.land();
        desk.send(action::Screenshot{.camera = desk.state.camera});
    }
}

void PoseBar::draw_thumbnail(Desk& desk, ShotRole role, ImVec2 size) {
    const Record& record = desk.attempt().record();
    const std::optional<Shot>& shot = role == ShotRole::before ? record.before : record.after;
    const Touch touch = touch_area("shot." + std::string(name_of(role)), size, "Go to this picture",
                                   shot ? "" : "This picture has not been taken yet.");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float rounding = px(metric::rounding);
    Rect caption = touch.rect;
    if (shot) {
        Stage& stage = thumbnails_[static_cast<std::size_t>(role)];
        stage.set(desk.body(), desk.weights_in(role), shot->pose);
        stage.draw({shot->camera, pixels_of(touch.rect)});
        draw_canvas(stage.texture(), touch.rect, rounding);
        caption = caption.cut_bottom(px(17));
        list.AddRectFilled(caption.min, caption.max, faded(colour::bar, 0.7F), rounding,
                           ImDrawFlags_RoundCornersBottom);
    }
    list.AddRect(touch.rect.min, touch.rect.max, touch.hovered ? colour::accent : colour::control, rounding);
    draw_text(caption, role == ShotRole::before ? "Before" : "After",
              {Font::small, shot ? colour::text : colour::disabled}, Align::centre);
    if (touch.clicked && desk.attempt().bench().edits_done() > 0) {
        desk.compare(role == ShotRole::before ? 1 : 0);
    } else if (touch.clicked) {
        desk.fly_to(shot->pose, shot->camera);
    }
}

} // namespace weightroom
