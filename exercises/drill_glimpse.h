#pragma once

// A small picture of a posed skin, drawn with no graphics card, for measuring what a camera shows of a fault.

#include <vector>

#include "engine/body.h"
#include "engine/camera.h"

namespace weightroom::drill {

/// A square picture. Every measure is a share of its area, and leaves out its rim.
class Glimpse {
public:
    /// `posed` has a place for each vertex of the body's mesh. If any are marked in `only`, the rest is left
    /// out.
    Glimpse(const Body& body, std::span<const Vec3> posed, const Camera& camera,
            const std::vector<bool>& only = {});

    /// Where the marked vertices are the nearest skin.
    float share_on(const std::vector<bool>& marked) const;
    /// Where the outline has moved, or the skin faces so differently that it is lit differently.
    float share_unlike(const Glimpse& other) const;
    /// Where this sees deep into the dark inside of the body, and the other sees marked skin.
    float share_opened(const Glimpse& other, const std::vector<bool>& marked) const;
    /// Where this sees the back of any skin, as in a fold that has passed through itself, and the other its
    /// front.
    float share_reversed(const Glimpse& other) const;

private:
    struct Pixel {
        float depth = INFINITY; ///< In halves of the picture's height, at the camera's target.
        Vec3 normal;
        VertexId vertex = 0;
        bool outside = false; ///< Whether it is the outer face of some skin.

        bool inside() const { return !outside && std::isfinite(depth); }
    };

    /// Of `places`, x and y are in pixels, and z is the depth.
    void fill(const Triangle& corners, std::span<const Vec3> places, std::span<const Vec3> normals);

    std::vector<Pixel> pixels_;
    Vec3 light_; ///< Toward it.
};

} // namespace weightroom::drill
