#pragma once

#include <functional>
#include <memory>

#include "engine/mesh.h"
#include "engine/weights.h"

namespace weightroom {

Vec3 triangle_normal(std::span<const Vec3> points, const Triangle& corners);

Hit nearest_on_triangle(Vec3 place, std::span<const Vec3> points, const Triangle& corners);

/// The rows of the hit's corners, blended by their shares.
Influences weights_at(const Weights& weights, const Hit& hit);

/// Finds triangles by a ray or by a place, quickly and from any thread.
class TriangleTree {
public:
    /// Whether the triangle of that index counts.
    using Filter = std::function<bool(std::uint32_t)>;

    struct Crossing {
        std::uint32_t triangle = 0;
        float along = 0;          ///< In lengths of the line.
        bool from_behind = false; ///< On a triangle that faces outward, the line is leaving the body.
    };

    /// Both outlive this.
    TriangleTree(std::span<const Vec3> points, std::span<const Triangle> triangles);
    ~TriangleTree();
    TriangleTree(const TriangleTree&) = delete;
    TriangleTree& operator=(const TriangleTree&) = delete;

    /// The first triangle from `from` along `line`, and on past its end.
    std::optional<Crossing> first_crossing(Vec3 from, Vec3 line, const Filter& counts = {}) const;
    /// Whether any triangle lies between `from` and `from + line`.
    bool blocks(Vec3 from, Vec3 line, const Filter& counts) const;
    /// The nearest place on any triangle. Nothing when none is within `reach`.
    std::optional<Hit> nearest(Vec3 place, float reach = INFINITY, const Filter& counts = {}) const;

private:
    struct Scene;
    std::span<const Vec3> points_;
    std::span<const Triangle> triangles_;
    std::unique_ptr<Scene> scene_;
};

} // namespace weightroom
