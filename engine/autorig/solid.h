#pragma once

// The body as a heap of equal cubes. Unlike the bind's voxels they take no notice of skin between them, so
// loose parts, clothes and armour become one figure.

#include <ranges>

#include "engine/surface.h"

namespace weightroom::autorig {

using CubeId = std::uint32_t;

/// Some cubes, taken together.
struct Lump {
    std::size_t count = 0;
    Vec3 centre;
    Bounds bounds;

    Vec3 size() const { return bounds.high - bounds.low; }
};

Lump lump_of(std::span<const Vec3> places);

enum class Hollows : std::uint8_t { filled, kept };

class Solid {
public:
    /// What lies in `box`, on a grid that has one layer of centres on the plane x = `middle_x`. Sheets are
    /// left out. Pieces up to `bridged` apart are joined, and only the largest whole is kept.
    Solid(const Surface& surface, const Bounds& box, float middle_x, float step, float bridged,
          Hollows hollows);

    CubeId size() const { return static_cast<CubeId>(places_.size()); }
    float step() const { return step_; }
    /// From the lowest to the highest.
    const std::vector<Vec3>& places() const { return places_; }
    Vec3 operator[](CubeId cube) const { return places_[cube]; }
    std::optional<CubeId> at(Vec3 place) const;
    /// The cubes of the level layer nearest to that height.
    std::ranges::iota_view<CubeId, CubeId> layer(float y) const;

    /// Calls `visit(other, distance)` for each cube that shares a face, an edge or a corner with it.
    template <typename Visit>
    void around(CubeId cube, const Visit& visit) const {
        for (const Stride& stride : strides_) {
            if (const CubeId other = cubes_[static_cast<std::size_t>(cells_[cube] + stride.cells)];
                other != none) {
                visit(other, stride.distance);
            }
        }
    }

    /// The connected piece of a level layer that is nearest to `near`. With a `side` of 1 or -1, only what
    /// lies that way from the middle counts.
    Lump slice(Vec3 near, float side = 0) const;

private:
    static constexpr CubeId none = ~0U;

    struct Stride {
        std::ptrdiff_t cells = 0;
        float distance = 0;
    };

    /// The places of the layer's cubes that are joined to `seed` and not yet `taken`, which they become.
    std::vector<Vec3> take_piece(CubeId seed, CubeId first, std::vector<bool>& taken) const;

    float step_;
    float middle_x_;
    Vec3 origin_;
    std::array<std::ptrdiff_t, 3> counts_{}; ///< Along X, Y and Z. The outermost cells are all empty.
    std::vector<CubeId> cubes_;              ///< For each cell.
    std::vector<std::ptrdiff_t> cells_;      ///< For each cube.
    std::vector<Vec3> places_;
    std::vector<Stride> strides_;
};

} // namespace weightroom::autorig
