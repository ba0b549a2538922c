#pragma once

// The geometry of what is drawn over the skin. No OpenGL here.

#include <vector>

#include "app/viewport/picture.h"
#include "app/viewport/scene.h"

namespace weightroom {

/// In pixels, from the bottom left.
struct Circle {
    float x = 0;
    float y = 0;
    float radius = 0;
};

/// The outline of two circles and the band between them, laid out as assets/shaders/shape.vert reads it.
struct Shape {
    Circle from;
    Circle to;
    float depth = 0; ///< -1 at the near plane to 1 at the far.
    Colour fill;
    Colour outline;
};

/// From the camera's frame to clip space: x × scale_x, y × scale_y, z × scale_z + offset_z, over -z.
struct Lens {
    float scale_x = 1;
    float scale_y = 1;
    float scale_z = 1;
    float offset_z = 0;
};

/// Its near and far planes hold the figure.
Lens lens_for(const Scene& scene, PixelSize size);

/// Bones, and then joint handles. `unit` is the pixels to one unit of size.
std::vector<Shape> skeleton_shapes(const Scene& scene, PixelSize size, float unit);

/// A dot for each marked vertex.
std::vector<Shape> mark_shapes(const Scene& scene, PixelSize size, float unit);

/// Pairs of vertices. Where two triangles in a row make a quad, its diagonal is left out, so that edge loops
/// show as they were modelled.
std::vector<VertexId> wire_edges(const Figure& figure);

} // namespace weightroom
