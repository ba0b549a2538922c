#pragma once

// A skeleton drawn over the picture, for a mode that moves it ahead of the work.

#include "app/screens/picture_frame.h"
#include "engine/skeleton.h"

namespace weightroom {

/// How near the pointer must be to take a joint.
inline constexpr float joint_reach_units = 10;
/// A press on one that wanders less than this only picks it.
inline constexpr float pick_slack_units = 3;

/// The one under the pointer. Of joints in one place on screen, the one at hand wins, then one that deforms,
/// then the nearer.
std::optional<JointId> joint_at(const Skeleton& skeleton, JointId at_hand, const PictureFrame& frame);

/// Each as a kite, which is wide near the head and so shows which way the bone runs.
void draw_bones(const PictureFrame& frame, const Joint& joint, ImU32 ink);
void draw_head(const PictureFrame& frame, const Joint& joint, ImU32 ink, bool large);
/// A ring round the place that a press would take, with its name.
void draw_hovered(const PictureFrame& frame, Vec3 place, std::string_view name);

} // namespace weightroom
