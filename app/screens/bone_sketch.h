#pragma once

// A skeleton drawn over the picture, for a mode that moves it ahead of the work.

#include "app/screens/picture_frame.h"
#include "engine/skeleton.h"

namespace weightroom {

/// How near the pointer must be to take a joint.
inline constexpr float joint_reach_units = 10;

/// The one under the pointer. Of joints in one place on screen, the one at hand wins, then one that deforms,
/// then the nearer.
std::optional<JointId> joint_at(const Skeleton& skeleton, JointId at_hand, const PictureFrame& frame);

/// Each as a kite, which is wide near the head and so shows which way the bone runs.
void draw_bones(const PictureFrame& frame, const Joint& joint, ImU32 ink);
void draw_head(const PictureFrame& frame, const Joint& joint, ImU32 ink, bool large);

} // namespace weightroom
