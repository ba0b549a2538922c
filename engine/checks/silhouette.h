#pragma once

#include <bitset>

#include "engine/mesh.h"

namespace weightroom {

/// The shadow of some triangles, on a grid that is stretched to fit it.
struct Silhouette {
    /// Odd, so that one column runs down the middle. A row is then under 1 % of the height, and finer than a
    /// foot.
    static constexpr int cells = 127;

    std::array<std::bitset<cells>, cells> rows{}; ///< From the bottom up.
    float width = 0;
    float height = 0;

    /// The row that lies at that share of the height.
    static int row_at(float share) { return static_cast<int>(share * (cells - 1)); }

    /// False beyond the grid.
    bool has(int row, int column) const;
    /// The first and last columns that any of these rows fills. Nothing if none does.
    std::optional<std::array<int, 2>> span(int first_row, int last_row) const;
    /// How many separate stretches of the row are filled.
    int runs(int row) const;
    /// The share of it that its mirror image across that column covers.
    float mirrored_share(int column) const;
    /// The column that it is most nearly symmetric about. A prop may have pushed that off the middle.
    int mirror_column() const;
};

/// Columns run along `across` and rows along `up`. There is at least one triangle.
Silhouette silhouette_of(std::span<const Vec3> points, std::span<const Triangle> triangles, Vec3 across,
                         Vec3 up);

} // namespace weightroom
