#pragma once

// Moving the camera over a picture.

#include "app/screens/picture_frame.h"

namespace weightroom {

/// The camera after this frame's turns of the wheel. `extent` is the model's size.
Camera wheeled(const PictureFrame& frame, float extent);

/// The camera after a drag of that many pixels, in a picture that is `picture_pixels` high.
Camera dragged_by(const Camera& camera, ImVec2 moved, bool pans, float picture_pixels);
/// The camera after this frame's drag, which orbits, or with Shift pans.
Camera dragged(const Camera& camera, float picture_pixels);

/// Makes the picture a control that takes every button.
void claim_picture(std::string_view name, Rect picture);

/// Claims the picture, in which any drag then orbits, or with Shift pans, and the wheel zooms. Returns
/// whether it is being dragged.
bool look_around(std::string_view name, Rect picture, Camera& camera, float extent);

} // namespace weightroom
