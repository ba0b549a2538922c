#include "app/screens/pose_bar.h"

#include "app/screens/clip_row.h"

#include <fmt/core.h>

#include <unordered_map>

namespace weightroom {
namespace {

/// A test pose needs only a joint, even where none deforms.
std::string_view why_not_turn(const Desk& desk) {
    return desk.bench().tests_poses() && !desk.body().skeleton.joints.empty() ? "" : desk.why_not_pose();
}

void draw_note(Rect rect, std::string_view note) {
    if (!note.empty()) {
        draw_text(rect.cut_left(px(18)), icon::info, {Font::small, colour::accent});
        draw_text(rect, note, {Font::small, colour::accent_hovered});
    }
}

void joint_row(Desk& desk, std::string_view note) {
    const std::string_view why_not = why_not_turn(desk);
    const bool noted = desk.bench().tests_poses();
    const float menu_end = std::floor(room() * clip_menu_share);
    const Button rest{.name = "rest",
                      .label = "Rest",
                      .icon = icon::undo,
                      .width = px(88),
                      .tip = "Put every joint back in the bind pose (R)",
                      .why_not = desk.pose().at_rest() ? "Every joint is at rest." : ""};
    draw_text(claim(px(34), px(metric::control)), "Joint", {Font::small, colour::muted});
    ImGui::SameLine();
    if (const auto joint =
            joint_picker(desk.body().skeleton, desk.state.joint,
                         {.name = "joint",
                          .width = noted ? menu_end - px(34 + metric::gap) : room() - width_of(rest) - px(12),
                          .tip = "The joint at hand. Clicking its handle picks it too.",
                          .why_not = why_not},
                         true)) {
        desk.choose_joint(*joint);
    }
    if (noted) {
        ImGui::SameLine(0, px(10));
        draw_note(claim(room() - width_of(rest) - px(12), px(metric::control)), note);
        tooltip(note.empty()
                    ? ""
                    : "No clip or export contains a test pose. Moving the playhead, playing, changing the "
                      "clip, Undo and Rest all clear it. History steps back without clearing it.");
    }
    ImGui::SameLine(0, px(12));
    if (button(rest) || (rest.why_not.empty() && (typed('r') || typed('R')))) {
        desk.fly_to(Pose{}, desk.state.camera);
    }
}

void motion_row(Desk& desk) {
    const float width = std::floor((room() - 2 * px(12)) / 3);
    static const Joint no_joint{.motions = {{{"Bend"}, {"Swing"}, {"Twist"}}}};
    const Skeleton& skeleton = desk.body().skeleton;
    for (const Axis axis : all_axes) {
        const Motion motion =
            skeleton.joints.empty() ? no_joint.motion(axis) : desk.bench().motion(desk.state.joint, axis);
        const std::string name = "motion." + std::string(name_of(axis));
        angle_slider(
            desk, desk.state.joint, axis,
            {.name = name,
             .label = motion.label,
             .least = motion.min_degrees,
             .most = motion.max_degrees,
             .width = width,
             .tip = motion.label,
             .why_not = motion.moves() || skeleton.joints.empty() ? why_not_turn(desk)
                                                                  : "This joint does not turn that way."});
        ImGui::SameLine(0, px(12));
    }
}

} // namespace

std::vector<std::string> joint_labels(const Skeleton& skeleton) {
    std::unordered_map<std::string_view, int> uses;
    for (const Joint& joint : skeleton.joints) {
        ++uses[joint.name];
    }
    std::vector<std::string> labels;
    labels.reserve(skeleton.size());
    for (const Joint& joint : skeleton.joints) {
        labels.push_back(uses[joint.name] > 1 ? fmt::format("{} #{}", joint.name, labels.size())
                                              : joint.name);
    }
    return labels;
}

std::optional<JointId> joint_picker(const Skeleton& skeleton, JointId chosen, Choice spec, bool helpers) {
    const std::vector<std::string> labels = joint_labels(skeleton);
    std::vector<JointId> joints;
    std::vector<std::string> names;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (joint == chosen) {
            spec.chosen = joints.size();
        }
        if (helpers || joint == chosen || skeleton[joint].deforms) {
            joints.push_back(joint);
            names.push_back(labels[joint]);
        }
    }
    spec.options = names;
    const auto picked = dropdown(spec);
    return picked ? std::optional(joints[*picked]) : std::nullopt;
}

void pose_slider(Desk& desk, const Slider& spec, float value, const std::function<void(Pose&, float)>& set) {
    const Touch touch = slider(spec, value);
    if (touch.held) {
        Pose pose = desk.pose();
        set(pose, value);
        desk.hold_pose(pose);
    }
    if (touch.released) {
        desk.release_pose();
    }
}

void angle_slider(Desk& desk, JointId joint, Axis axis, Slider spec) {
    const float degrees = desk.pose().degrees(joint, axis);
    spec.value_text = fmt::format("{}°", std::lround(degrees));
    spec.step = 1;
    pose_slider(desk, spec, degrees, [&](Pose& pose, float set) { pose.set(joint, axis, set); });
}

void pose_rows(Desk& desk, std::string_view note) {
    joint_row(desk, note);
    motion_row(desk);
}

} // namespace weightroom
