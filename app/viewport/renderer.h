#pragma once

#include <memory>

#include "app/viewport/gl_skin.h"
#include "app/viewport/overlays.h"

namespace weightroom {

class Dresser;

enum class Quality : std::uint8_t {
    draft, ///< One sample a pixel, for a moving picture on a slow renderer.
    fine,  ///< Four, which a software renderer draws faster this way than by multisampling.
};

/// Draws scenes with OpenGL 3.3, for the window and for pictures with no display alike. Of a scene it keeps
/// only what it has uploaded of the outfit. The context that it was made in must be current for its whole
/// life.
class Renderer {
public:
    Renderer();
    ~Renderer();

    void draw(Scene scene, Canvas& canvas, PixelSize size, Quality quality);
    Picture picture(const Scene& scene, PixelSize size);

private:
    void draw_scene(const Scene& scene, PixelSize size, float unit);
    void draw_halved(const Canvas& doubled);
    void draw_skin(const Scene& scene, const Lens& lens, float unit);
    void draw_wires(const Scene& scene, const Lens& lens, float unit);
    void draw_rest_ghost(const Scene& scene, const Lens& lens);
    void draw_backdrop(const Scene& scene, const Lens& lens, float unit);
    void draw_shapes(std::span<const Shape> shapes, PixelSize size, float line_pixels, float opacity);

    Program skin_;
    Program regions_;
    Program ghost_;
    Program wire_;
    Program backdrop_;
    Program shape_;
    Program resolve_;
    GlObject skin_layout_{GlObject::Kind::vertex_array};
    GlObject shape_layout_{GlObject::Kind::vertex_array};
    GlObject no_layout_{GlObject::Kind::vertex_array};
    GlSkin loose_; ///< For a scene that brings none.
    GlObject ghost_positions_{GlObject::Kind::buffer};
    GlObject ghost_normals_{GlObject::Kind::buffer};
    GlObject ghost_shifts_{GlObject::Kind::buffer};
    GlObject shapes_{GlObject::Kind::buffer};
    GlObject ramp_{GlObject::Kind::texture};
    Canvas doubled_;
    std::unique_ptr<Dresser> dresser_;
};

} // namespace weightroom
