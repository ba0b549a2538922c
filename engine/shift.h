#pragma once

#include <map>
#include <string>

#include "engine/ids.h"
#include "engine/math.h"

namespace weightroom {

/// A joint moved freely, as a control is. It comes on top of the joint's bend, swing and twist, and its
/// parent carries it.
struct Shift {
    Vec3 move;           ///< Along the axes of the bind pose's space.
    Vec3 turn;           ///< Degrees about the bone's own X, then Y, then Z.
    Vec3 scale{1, 1, 1}; ///< Along the bone's own axes.
    bool operator==(const Shift&) const = default;
};

/// Only the joints that are shifted.
using Shifts = std::map<JointId, Shift>;

/// How far each blend shape's slider is from where it starts, by the shape's name.
using Sliders = std::map<std::string, float>;

} // namespace weightroom
