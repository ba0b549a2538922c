#include <fmt/core.h>

#include "app/screens/author/pages.h"
#include "app/screens/pose_bar.h"
#include "exercises/authoring.h"

namespace weightroom {
namespace {

void movement_rows(Authoring& authoring, const AuthorDesk& desk) {
    std::vector<Movement>& movements = authoring.studio.variant()->movements;
    for (std::size_t index = 0; index < movements.size(); ++index) {
        const Movement& movement = movements[index];
        const auto turn = authoring.studio.turn_of(movement);
        const RowClick click = list_row(
            {.name = fmt::format("author.pose.{}", index),
             .title = turn ? desk.body().skeleton[turn->joint].motion(turn->axis).label : "No such joint",
             .detail = fmt::format("{} · {:.0f}°", movement.joint, movement.degrees),
             .chosen = index == authoring.movement,
             .remove_tip = "Remove this pose",
             .why_not_remove = movements.size() == 1 ? "A lesson needs one pose at least." : ""});
        if (click == RowClick::choose) {
            authoring.movement = index;
            authoring.studio.show_movement(movement);
        } else if (click == RowClick::remove) {
            movements.erase(movements.begin() + static_cast<std::ptrdiff_t>(index));
            authoring.movement = 0;
            return;
        }
    }
}

/// Returns whether the joint or its motion has changed.
bool motion_choices(Movement& movement, const Turn& turn, const Skeleton& skeleton) {
    form_label("Joint and motion");
    if (const auto joint = joint_picker(skeleton, turn.joint,
                                        {.name = "author.pose.joint",
                                         .width = share_of_line(2),
                                         .tip = "The joint that students turn"})) {
        movement = bending_of(skeleton, *joint);
        return true;
    }
    std::vector<Axis> axes;
    std::vector<std::string> labels;
    for (const Axis axis : all_axes) {
        if (skeleton[turn.joint].motion(axis).moves() || axis == turn.axis) {
            axes.push_back(axis);
            labels.push_back(skeleton[turn.joint].motion(axis).label);
        }
    }
    ImGui::SameLine();
    const auto picked =
        dropdown({.name = "author.pose.motion",
                  .options = labels,
                  .chosen = static_cast<std::size_t>(std::ranges::find(axes, turn.axis) - axes.begin()),
                  .tip = "The way that it turns"});
    if (picked) {
        movement.axis = axes[*picked];
        movement.degrees = usual_degrees(skeleton[turn.joint].motion(movement.axis));
    }
    return picked.has_value();
}

void angle_choice(Movement& movement, const Turn& turn, AuthorDesk& desk) {
    constexpr float least_degrees = 10; // Less looks like rest.
    const Motion& motion = desk.body().skeleton[turn.joint].motion(turn.axis);
    float degrees = movement.degrees;
    const Touch touch = slider({.name = "author.pose.degrees",
                                .label = "How far",
                                .value_text = fmt::format("{:.0f}°", degrees),
                                .least = std::ceil(motion.min_degrees),
                                .most = std::floor(motion.max_degrees),
                                .step = 1,
                                .tip = "Students take it from rest to this angle"},
                               degrees);
    if (touch.held && std::abs(degrees) >= least_degrees) {
        movement.degrees = degrees;
        desk.hold_pose(pose_of({turn.joint, turn.axis, degrees}));
    }
    if (touch.released) {
        desk.release_pose();
    }
}

void camera_choice(Movement& movement, const AuthorDesk& desk) {
    const Camera here = legible(desk.state.camera, desk.body());
    form_label("Camera");
    form_note(
        movement.camera
            ? "Students start from the view that you set."
            : "Students start with the whole character in view. Orbit and zoom to choose a better one.");
    if (button({.name = "author.camera",
                .label = "Use this view",
                .icon = icon::camera,
                .width = share_of_line(2),
                .tip = "Students start this pose from the view on screen",
                .why_not = movement.camera == here
                               ? "This is the view that is set. Orbit or zoom to find another."
                               : ""})) {
        movement.camera = here;
    }
    ImGui::SameLine();
    if (button({.name = "author.camera.reset",
                .label = "Whole body",
                .width = room(),
                .tip = "Forget the view that you set",
                .why_not = movement.camera ? "" : "No view is set."})) {
        movement.camera.reset();
    }
}

/// The joint at hand, as far as it is turned on screen.
Movement movement_on_screen(const AuthorDesk& desk) {
    const JointId joint = desk.state.joint;
    Movement movement = bending_of(desk.body().skeleton, joint);
    const Axis axis =
        std::ranges::max(all_axes, {}, [&](Axis one) { return std::abs(desk.pose().degrees(joint, one)); });
    if (const float degrees = std::trunc(desk.pose().degrees(joint, axis)); degrees != 0) {
        movement.axis = axis;
        movement.degrees = degrees;
    }
    return movement;
}

} // namespace

void draw_poses_page(Authoring& authoring) {
    form_heading("The poses", "What students must try. A fault counts only if one of these shows it.");
    AuthorDesk* desk = desk_or_note(authoring);
    if (desk == nullptr) {
        return;
    }
    Studio& studio = authoring.studio;
    std::vector<Movement>& movements = studio.variant()->movements;
    movement_rows(authoring, *desk);
    const Movement offered = movement_on_screen(*desk);
    const bool listed = std::ranges::any_of(movements, [&](const Movement& one) {
        return one.joint == offered.joint && one.axis == offered.axis;
    });
    if (button({.name = "author.pose.add",
                .label = "Add the pose on screen",
                .icon = icon::plus,
                .width = room(),
                .tip = "The joint at hand, as far as you have turned it",
                .why_not =
                    listed ? "That one is listed. Drag another limb, or pick another joint under the picture."
                           : ""})) {
        authoring.movement = movements.size();
        movements.push_back(offered);
    }
    authoring.movement = std::min(authoring.movement, movements.size() - 1);
    Movement& movement = movements[authoring.movement];
    if (const auto turn = studio.turn_of(movement)) {
        if (motion_choices(movement, *turn, desk->body().skeleton)) {
            studio.show_movement(movement);
        }
        space(4);
        angle_choice(movement, studio.turn_of(movement).value_or(*turn), *desk);
        camera_choice(movement, *desk);
    }
}

} // namespace weightroom
