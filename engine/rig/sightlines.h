#pragma once

#include "engine/rig/facing.h"
#include "engine/rig/triangle_tree.h"

namespace weightroom {

/// Answers, quickly and from any thread, whether a point of the skin can see a place under it.
class Sightlines {
public:
    /// The surface outlives this.
    explicit Sightlines(const Surface& surface);

    /// Whether the straight way sets off under the skin and stays there. Only the point's own part is in the
    /// way, so that a sleeve sees the bone through the arm inside it.
    bool clear(PointId point, Vec3 target) const;
    /// The same, sooner if `obstacle` is what stood between a point nearby and much the same target. It keeps
    /// what stands in the way this time.
    bool clear(PointId point, Vec3 target, std::optional<std::uint32_t>& obstacle) const;

    const Facing& facing() const { return facing_; }
    /// Of the facing's triangles.
    const TriangleTree& tree() const { return tree_; }

private:
    std::optional<std::uint32_t> crossing_near(std::uint32_t triangle, PointId point, Vec3 line) const;

    const Surface& surface_;
    Facing facing_;
    TriangleTree tree_;
};

} // namespace weightroom
