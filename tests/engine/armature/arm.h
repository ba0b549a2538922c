#pragma once

#include "engine/armature/reshape.h"

namespace weightroom::test::reshaping {

inline constexpr JointId chest = 0;
inline constexpr JointId upper = 1;
inline constexpr JointId lower = 2;
inline constexpr JointId hand = 3;

/// A chest from y = 1 to 1.5, and a left arm from its top, in bones that end at x = 0.5, 0.8 and 0.9.
inline Armature one_arm(const std::array<std::string, 3>& names = {"upperarm.L", "forearm.L", "hand.L"}) {
    Armature armature;
    add_joint(armature, {"chest", std::nullopt, {0, 1, 0}, {0, 1.5F, 0}});
    add_joint(armature, {names[0], chest, {0.2F, 1.5F, 0}, {0.5F, 1.5F, 0}});
    add_joint(armature, {names[1], upper, {0.5F, 1.5F, 0}, {0.8F, 1.5F, 0}});
    add_joint(armature, {names[2], lower, {0.8F, 1.5F, 0}, {0.9F, 1.5F, 0}});
    return armature;
}

inline bool close(Vec3 a, Vec3 b) {
    return distance(a, b) < 1e-5F;
}

} // namespace weightroom::test::reshaping
