#pragma once

#include <optional>

#include "engine/math.h"

namespace weightroom {

/// A place in a picture: -1 to 1 from left to right, and from bottom to top.
struct ViewPoint {
    float x = 0;
    float y = 0;
};

/// A camera that orbits a target, with +Y up. It lives here because what a picture shows is judged.
struct Camera {
    /// Vertical. A long lens keeps a figure's proportions.
    static constexpr float field_of_view_degrees = 30;

    Vec3 target;
    float yaw_degrees = 0;   ///< 0 looks from +Z, at a glTF character's face; 90 from +X, at its left side.
    float pitch_degrees = 0; ///< Above 0 looks down. Short of ±90.
    float distance = 1;
    bool operator==(const Camera&) const = default;
};

/// The camera's frame: x to the right, y up, z back toward the eye, and the eye as origin.
Affine camera_frame(const Camera& camera);

/// `aspect` is the picture's width over its height.
Ray ray_through(const Camera& camera, ViewPoint place, float aspect);

/// Nothing for a point behind the eye.
std::optional<ViewPoint> project(const Camera& camera, Vec3 point, float aspect);

/// The camera moved, without turning, so that a ball fills the picture's height.
Camera framing(Camera camera, Vec3 centre, float radius);

/// The camera turned about its target until it looks from that direction.
Camera looking_from(Camera camera, Vec3 direction);

} // namespace weightroom
