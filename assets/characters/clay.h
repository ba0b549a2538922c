#pragma once

// Clay is the form of a character: solids, each a signed distance, pressed together with fillets.

#include <functional>
#include <vector>

#include "engine/math.h"

namespace weightroom::modelling {

struct Shape {
    std::function<float(Vec3)> depth; ///< Roughly the distance to the surface. Negative inside.
    Bounds bounds;
};

/// The frame at `origin` whose Y is `along` and whose Z is as near to `facing` as it can be.
Affine frame_at(Vec3 origin, Vec3 along, Vec3 facing);

/// The shape, carried by a frame that does not scale.
Shape placed(const Shape& shape, const Affine& frame);

Shape ellipsoid(Vec3 centre, Vec3 radii);

/// An ellipsoid from end to end, as a muscle lies. `thick` is its radius toward `facing`, `wide` the other.
Shape spindle(Vec3 from, Vec3 to, float wide, float thick, Vec3 facing = {0, 0, 1});

/// Everything on the side of a plane that `normal` points to, for carving with.
Shape beyond(Vec3 point, Vec3 normal);

/// A tapering rod with round ends.
Shape rod(Vec3 from, Vec3 to, float from_radius, float to_radius);

/// A cross-section at height `y`, given by its outline from the front and from the side.
struct Section {
    float y = 0;
    float x_low = 0;
    float x_high = 0;
    float z_low = 0;
    float z_high = 0;
    float boxiness = 0; ///< 0 is an ellipse, 1 a well-rounded rectangle.
    float taper = 0;    ///< How much narrower it is toward high z, as an egg is.
};

/// A smooth solid through sections of rising `y`, closed by domes of the given heights.
Shape loft(const std::vector<Section>& sections, float low_dome, float high_dome);

class Clay {
public:
    explicit Clay(Shape first);
    /// `fillet` is how far apart two surfaces are when they start to flow together.
    Clay& add(Shape shape, float fillet);
    Clay& carve(Shape shape, float fillet);
    Shape shape() const;

private:
    struct Piece {
        Shape shape;
        float fillet = 0;
        bool carved = false;
    };
    float depth(Vec3 point) const;

    std::vector<Piece> pieces_;
};

} // namespace weightroom::modelling
