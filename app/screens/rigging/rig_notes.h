#pragma once

// What a rigging shows over the picture: controls and markers.

#include "app/screens/picture_frame.h"
#include "app/viewport/figure.h"
#include "exercises/rigging/rigging.h"

namespace weightroom {

using Outline = std::vector<std::array<Vec3, 2>>;

/// About the origin, through two places that are a quarter turn apart.
Outline ring_of(Vec3 first, Vec3 second);

/// A line that shows on light and dark alike. Nothing is drawn if an end is behind the eye.
void draw_stroke(const PictureFrame& frame, Vec3 from, Vec3 to, ImU32 ink, float width_units = 1.5F);
void draw_arrow(const PictureFrame& frame, Vec3 from, Vec3 to, ImU32 ink);

struct ControlsInView {
    const PictureFrame& frame;
    const Figure& figure;
    const Skeleton& skeleton; ///< In the bind pose.
    const Rigging& rigging;
    std::vector<JointId> hidden; ///< In order.
};

/// Each bone's control shape, and a line from each limb to its pole.
void draw_controls(const ControlsInView& view, JointId chosen);
/// The joint whose control shape is under the pointer.
std::optional<JointId> control_at(const ControlsInView& view, ImVec2 pointer);

/// With lines between them where the limbs will go.
void draw_markers(const PictureFrame& frame, const Markers& markers, std::span<const MarkerDoubt> doubts,
                  std::optional<Marker> chosen);

} // namespace weightroom
