#include "assets/characters/landmarks.h"

namespace weightroom::modelling {
namespace {

constexpr float arm_degrees_from_vertical = 38;
constexpr float elbow_rest_degrees = 12; ///< A little bend shows which way the elbow goes.
constexpr float foot_turn_out_degrees = 7;

} // namespace

Affine upper_arm_frame() {
    const float angle = to_radians(arm_degrees_from_vertical);
    return frame_at(shoulder_centre, {std::sin(angle), -std::cos(angle), 0}, {1, 0, 0});
}

Affine forearm_frame() {
    return upper_arm_frame() * compose({0, upper_arm_length, 0}, turn_about({0, 0, -1}, elbow_rest_degrees));
}

Affine hand_frame() {
    return forearm_frame() * Affine{.origin = {0, forearm_length, 0}};
}

Affine foot_frame() {
    return compose({ankle_centre.x, 0, ankle_centre.z}, turn_about({0, 1, 0}, foot_turn_out_degrees));
}

Affine Finger::frame() const {
    return compose(knuckle, turn_about({0, 0, -1}, spread_degrees));
}

Vec3 CreatureLeg::outward() const {
    return {std::cos(to_radians(forward_degrees)), 0, std::sin(to_radians(forward_degrees))};
}

std::array<Vec3, 5> CreatureLeg::places() const {
    const auto at = [&](float out, float y) { return Vec3{root.x, y, root.z} + outward() * (out * reach); };
    return {root, at(0.085F, 0.18F), at(0.26F, 0.315F), at(0.39F, 0.035F), at(0.475F, 0.014F)};
}

} // namespace weightroom::modelling
