#pragma once

// Hard-surface modelling: a net of points becomes a sheet, and a sheet with edges is thickened into a plate.
// A piece is usually built as its left half, open at x = 0, for `mesh_of` to complete.

#include "assets/characters/cage.h"
#include "assets/characters/clay.h"

namespace weightroom::modelling {

/// Rows of equal length. Seen from outside, with each row above the last, a row runs to the right.
using Net = std::vector<Outline>;

/// A rounded outline about the Y axis.
struct Hoop {
    float y = 0;
    float half_width = 0;
    float z_low = 0;
    float z_high = 0;
    float boxiness = 0; ///< 0 is an ellipse, and 1 a well-rounded rectangle. At -0.5 it is a diamond.
    float slope = 0;    ///< How much higher its front is than `y`, and its back lower.
    float span = 180;   ///< The degrees that it runs round from the front.

    /// From +Z toward +X.
    Vec3 at(float degrees) const;
};

Net net_of(const std::vector<Hoop>& hoops, std::size_t edges);

/// A smooth net through all the points, with each gap between rows and columns split into so many steps.
Net refined(const Net& net, std::size_t row_steps, std::size_t column_steps);

/// Moves each point onto the form, straight out from an axis inside it, and then `gap` farther.
Net draped(Net net, const Shape& form, Vec3 axis_start, Vec3 axis_end, float gap = 0);

/// Raises the first column into a sharp ridge, which fades out by x = `width`.
Net keeled(Net net, Vec3 rise, float width);

/// The net's faces. A row that is all in one place is a pole.
Cage sheet_of(const Net& net);

/// The section of a plate's edge, from its face round to its back.
struct Edging {
    struct Step {
        float out = 0; ///< Past the edge of the sheet.
        float up = 0;  ///< Above the sheet.
    };
    float thickness = 0;
    std::vector<Step> steps;
};

/// The solid that has the sheet as its face. The sheet lies on the +X side, and its edges along x = 0 stay
/// open. Unused points are dropped.
Cage thickened(const Cage& sheet, const Edging& edging);

/// The mesh, carried by a frame that does not scale.
Mesh placed(Mesh mesh, const Affine& frame);

} // namespace weightroom::modelling
