#include "engine/camera.h"

#include <algorithm>

namespace weightroom {
namespace {

float half_height() {
    return std::tan(to_radians(Camera::field_of_view_degrees) / 2);
}

} // namespace

Affine camera_frame(const Camera& camera) {
    const Quat turn =
        turn_about({0, 1, 0}, camera.yaw_degrees) * turn_about({1, 0, 0}, -camera.pitch_degrees);
    return compose(camera.target + rotate(turn, {0, 0, camera.distance}), turn);
}

Ray ray_through(const Camera& camera, ViewPoint place, float aspect) {
    const Affine frame = camera_frame(camera);
    const Vec3 ahead{place.x * half_height() * aspect, place.y * half_height(), -1};
    return {frame.origin, normalized(transform_direction(frame, ahead))};
}

std::optional<ViewPoint> project(const Camera& camera, Vec3 point, float aspect) {
    const Affine frame = camera_frame(camera);
    const Vec3 offset = point - frame.origin;
    const float height = -dot(offset, frame.z) * half_height();
    if (height <= 0) {
        return std::nullopt;
    }
    return ViewPoint{dot(offset, frame.x) / (height * aspect), dot(offset, frame.y) / height};
}

Camera framing(Camera camera, Vec3 centre, float radius) {
    camera.target = centre;
    camera.distance = radius / std::sin(to_radians(Camera::field_of_view_degrees) / 2);
    return camera;
}

Camera looking_from(Camera camera, Vec3 direction) {
    constexpr float steepest_degrees = 75; // Any nearer to straight down and the picture seems to roll.
    camera.yaw_degrees = to_degrees(std::atan2(direction.x, direction.z));
    const float pitch = to_degrees(std::atan2(direction.y, std::hypot(direction.x, direction.z)));
    camera.pitch_degrees = std::clamp(pitch, -steepest_degrees, steepest_degrees);
    return camera;
}

} // namespace weightroom
