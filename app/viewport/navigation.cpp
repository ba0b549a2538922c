#include "app/viewport/navigation.h"

#include <algorithm>

namespace weightroom {
namespace {

float picture_height_at(float depth) {
    return 2 * depth * std::tan(to_radians(Camera::field_of_view_degrees) / 2);
}

} // namespace

Camera orbited(Camera camera, float right_degrees, float down_degrees) {
    constexpr float steepest_degrees = 88;
    camera.yaw_degrees = std::remainder(camera.yaw_degrees - right_degrees, 360.0F);
    camera.pitch_degrees =
        std::clamp(camera.pitch_degrees + down_degrees, -steepest_degrees, steepest_degrees);
    return camera;
}

Camera panned(Camera camera, float right, float down) {
    const Affine frame = camera_frame(camera);
    camera.target += (frame.y * down - frame.x * right) * picture_height_at(camera.distance);
    return camera;
}

Camera zoomed(Camera camera, float notches, const Ray& pointer, float extent) {
    constexpr float share_per_notch = 0.87F;
    const float wanted =
        std::clamp(camera.distance * std::pow(share_per_notch, notches), extent / 40, extent * 12);
    const float depth_per_step = -dot(pointer.direction, camera_frame(camera).z);
    const Vec3 anchor = pointer.origin + pointer.direction * (camera.distance / depth_per_step);
    camera.target = lerp(anchor, camera.target, wanted / camera.distance);
    camera.distance = wanted;
    return camera;
}

Camera between(const Camera& from, const Camera& to, float share) {
    if (share >= 1) {
        return to;
    }
    return {lerp(from.target, to.target, share),
            from.yaw_degrees + share * std::remainder(to.yaw_degrees - from.yaw_degrees, 360.0F),
            std::lerp(from.pitch_degrees, to.pitch_degrees, share),
            std::lerp(from.distance, to.distance, share)};
}

float pixels_across(const Camera& camera, Vec3 place, float span, float picture_height) {
    const Affine frame = camera_frame(camera);
    return picture_height * span / picture_height_at(dot(frame.origin - place, frame.z));
}

std::vector<Pixel> EvenSteps::advance(Pixel to) {
    const float span = std::hypot(to.x - last_.x, to.y - last_.y);
    std::vector<Pixel> passed;
    while (until_next_ <= span) {
        passed.push_back(
            {std::lerp(last_.x, to.x, until_next_ / span), std::lerp(last_.y, to.y, until_next_ / span)});
        until_next_ += step_;
    }
    until_next_ -= span;
    last_ = to;
    return passed;
}

} // namespace weightroom
