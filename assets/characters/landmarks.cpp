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

} // namespace weightroom::modelling
