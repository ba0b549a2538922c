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

    /// The last few triangles that stood in one point's way. Far bones lie in much the same direction, so
    /// these are tried before the tree is.
    struct Obstacles {
        std::array<std::uint32_t, 4> triangles{};
        std::size_t met = 0;
    };
    bool clear(PointId point, Vec3 target, Obstacles& obstacles) const;

    const Facing& facing() const { return facing_; }
    /// Of the facing's triangles.
    const TriangleTree& tree() const { return tree_; }

private:
    const Surface& surface_;
    Facing facing_;
    TriangleTree tree_;
};

} // namespace weightroom
