#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// The bar under the viewport has three rows: one that is the screen's own, and then `pose_rows`.
inline constexpr float pose_bar_units = 126;

inline ImVec2 pose_bar_padding() {
    return {px(14), px(12)};
}

/// The joint at hand and Rest, and under them a slider for each of its motions. `note` is about the pose.
void pose_rows(Desk& desk, std::string_view note = {});

/// Shows each value in the pose as the slider is dragged, and sends the last. `set` writes it there.
void pose_slider(Desk& desk, const Slider& spec, float value, const std::function<void(Pose&, float)>& set);
/// A slider on one angle of the pose. `spec` gives its name, range and place.
void angle_slider(Desk& desk, JointId joint, Axis axis, Slider spec);

/// Each joint's name, with its index where two share one.
std::vector<std::string> joint_labels(const Skeleton& skeleton);

/// A menu of the skeleton's joints, less its helpers unless they are asked for. Returns the one that was
/// picked.
std::optional<JointId> joint_picker(const Skeleton& skeleton, JointId chosen, Choice spec,
                                    bool helpers = false);

} // namespace weightroom
