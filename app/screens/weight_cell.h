#pragma once

#include "app/screens/desk.h"

namespace weightroom {

/// One joint's weight on the inspected vertex.
struct WeightCell {
    std::string_view name;
    std::string_view label;
    JointId joint = 0;
    ImVec2 size;
    std::string_view why_not; ///< It cannot be changed.
};

/// A bar with the joint's name, and its number. Dragging either changes the weight. A click on the name shows
/// the joint's weights, and one on the number starts typing.
void weight_cell(Desk& desk, const WeightCell& spec);

} // namespace weightroom
