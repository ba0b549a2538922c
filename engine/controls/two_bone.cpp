#include "engine/controls/two_bone.h"

#include <algorithm>

#include "engine/turns.h"

namespace weightroom {

float bend_to_span(float upper, float lower, float span) {
    // The law of cosines by the half angle, which keeps its digits when the limb is nearly straight or
    // folded.
    const float longest = upper + lower;
    const float shortest = std::abs(upper - lower);
    const float held = std::clamp(span, shortest, longest);
    return 2 * to_degrees(std::atan2(std::sqrt(longest - held) * std::sqrt(longest + held),
                                     std::sqrt(held - shortest) * std::sqrt(held + shortest)));
}

Vec3 side_of_line(Vec3 line, Vec3 direction) {
    constexpr float least_sine = 1e-5F; // Below this, rounding would choose the side.
    const Vec3 normal = cross(line, normalized(direction));
    return length(normal) > least_sine ? normalized(cross(normal, line)) : Vec3{};
}

TwoBones reach_with(const TwoBones& limb, Vec3 target, Vec3 pole) {
    const float upper = distance(limb.root, limb.middle);
    const float lower = distance(limb.middle, limb.end);
    Vec3 line;
    for (const Vec3 place : {target, limb.end, limb.middle}) {
        line = line == Vec3{} ? normalized(place - limb.root) : line;
    }
    Vec3 side;
    for (const Vec3 toward : {pole - limb.root, limb.middle - limb.root, any_across(line)}) {
        side = side == Vec3{} ? side_of_line(line, toward) : side;
    }
    const float span = std::clamp(distance(limb.root, target), std::abs(upper - lower), upper + lower);
    const float bend = to_radians(bend_to_span(upper, lower, span));
    // The angle at the root, again by the half angle: two bones of one length may fold flat.
    const float lift = bend / 2 + std::atan2((lower - upper) * std::sin(bend / 2),
                                             (lower + upper) * std::abs(std::cos(bend / 2)));
    return {limb.root, limb.root + (line * std::cos(lift) + side * std::sin(lift)) * upper,
            limb.root + line * span};
}

} // namespace weightroom
