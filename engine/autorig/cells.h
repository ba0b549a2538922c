#pragma once

// The grid that a Solid is made on.

#include "engine/surface.h"

namespace weightroom::autorig {

/// X runs fastest, then Z, then Y. The outermost cells stay empty.
struct Cells {
    Vec3 origin; ///< The centre of the first.
    float step = 1;
    std::array<std::ptrdiff_t, 3> counts{}; ///< Along X, Y and Z.
    std::vector<std::uint8_t> full;

    std::array<std::ptrdiff_t, 3> strides() const { return {1, counts[0] * counts[2], counts[0]}; }
    std::uint8_t& operator[](std::ptrdiff_t cell) { return full[static_cast<std::size_t>(cell)]; }
};

/// Those whose centres are inside the skin, but for sheets thinner than a cell.
Cells cells_inside(const Surface& surface, const Bounds& box, float middle_x, float step);

/// Fills what a level layer encloses: the inside of a shell of armour, or of a skirt.
void fill_hollows(Cells& cells);

/// Keeps the largest piece, and ties to it all that can be reached across gaps of up to so many cells.
void join_pieces(Cells& cells, int widest_gap);

} // namespace weightroom::autorig
