#pragma once

// The part of a joint's name that says left or right, in any of the usual schemes: "hand.L", "hand_l",
// "L_Hand", "lHand", "mixamorig:LeftHand".

#include "engine/skeleton.h"

namespace weightroom {

/// In lower case and without its namespace, so that "mixamorig:LeftArm" and "leftarm" are one name.
std::string plain_joint_name(std::string_view name);

/// Whether the name says left. Nothing when it names no side.
std::optional<bool> named_left(std::string_view name);

/// With left for right and right for left, spelled as it was.
std::string other_side_name(std::string_view name);

/// The name with that side, in the scheme that most of the skeleton's names follow, or else with ".L" or
/// ".R".
std::string with_side(const Skeleton& skeleton, std::string_view name, bool left);

/// The name with more at its end, but before a side that ends it: "arm_twist.L".
std::string lengthened_name(std::string_view name, std::string_view more);

/// "arm_02.L". three.js calls a mesh's parts "Head_1" and "Head_2", and would take a joint of that name for
/// one.
std::string numbered_name(std::string_view name, int number);

} // namespace weightroom
