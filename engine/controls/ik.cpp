#include "engine/controls/ik.h"

#include <algorithm>

#include "engine/controls/frames.h"
#include "engine/controls/two_bone.h"

namespace weightroom::solving {
namespace {

/// Stiffness does not count: two bones have only one bend that reaches a target.
bool is_restricted(const Bone& bone) {
    return std::any_of(bone.ik.begin(), bone.ik.end(), [](const IkFreedom& freedom) {
        return freedom.locked || freedom.least_degrees > IkFreedom{}.least_degrees ||
               freedom.most_degrees < IkFreedom{}.most_degrees;
    });
}

/// With nothing to say where the knee belongs, it stays as near as it can to where it is.
ChainTurns turns_without_pole(const Limb& limb, Vec3 target) {
    if (distance(target, limb.end()) <= limb.rounding()) {
        return ChainTurns(2);
    }
    const Vec3 upper = limb.middle() - limb.root();
    const Vec3 lower = limb.end() - limb.middle();
    const Vec3 wanted = target - limb.root();
    const bool on_line = side_of_line(normalized(wanted), upper) == Vec3{};
    const TwoBones reached = reach_with({{}, upper, upper + lower}, wanted, on_line ? limb.front() : upper);
    const Quat first = aiming(upper, reached.middle);
    return {first, aiming(lower, rotate(reversed(first), reached.end - reached.middle))};
}

} // namespace

Quat bend_to(const Limb& limb, float span) {
    if (std::abs(span - distance(limb.root(), limb.end())) <= limb.rounding()) {
        return {};
    }
    const Vec3 upper = limb.middle() - limb.root();
    const Vec3 lower = limb.end() - limb.middle();
    const Vec3 along = normalized(upper);
    const Vec3 side = side_of_line(along, lower);
    const Vec3 shown = side == Vec3{} ? limb.hinge : cross(along, side);
    const float before = degrees_between(upper, lower);
    const float after = bend_to_span(length(upper), length(lower), span);
    // A limb that lies a little astray comes round to its hinge as it bends further.
    const float astray =
        degrees_about(along, limb.hinge, shown) * (1 - smoothstep(before, 2 * before, after));
    return turn_about(rotate(turn_about(along, astray), limb.hinge), after) * turn_about(shown, -before);
}

Quat aim_at(const Limb& limb, Vec3 end, const IkGoal& goal) {
    const Vec3 reach = end - limb.root();
    const Vec3 line = normalized(goal.target - limb.root());
    const Quat aim = aiming(reach, line);
    if (!goal.pole || line == Vec3{}) {
        return aim;
    }
    const Vec3 side = side_of_line(line, *goal.pole - limb.root());
    const Vec3 front = rotate(aim, normalized(cross(reach, limb.hinge)));
    return turn_about(line, (side == Vec3{} ? 0 : degrees_about(line, front, side)) + goal.pole_degrees) *
           aim;
}

ChainTurns ik_turns(const Armature& armature, const Limb& limb, const IkGoal& goal,
                    std::span<const Affine> matrices) {
    if (limb.links.empty()) {
        return {};
    }
    if (limb.links.size() != 2 || is_restricted(armature.bones[limb.links[0]]) ||
        is_restricted(armature.bones[limb.links[1]])) {
        return iterated_turns(armature, limb, goal, matrices);
    }
    if (!goal.pole) {
        return turns_without_pole(limb, goal.target);
    }
    const Quat bend = bend_to(limb, distance(limb.root(), goal.target));
    return {aim_at(limb, limb.middle() + rotate(bend, limb.end() - limb.middle()), goal), bend};
}

} // namespace weightroom::solving
