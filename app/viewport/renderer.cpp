#include "app/viewport/renderer.h"

#include <shaders.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "app/viewport/dresser.h"
#include "app/viewport/gl_feed.h"

namespace weightroom {
namespace {

void feed_shape_field(GLuint location, GLint floats, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Shape), buffer_offset(offset));
    glVertexAttribDivisor(location, 1);
}

void upload_ramp(const GlObject& texture, const ColourRamp& ramp) {
    std::array<Colour, 256> texels;
    for (std::size_t texel = 0; texel < texels.size(); ++texel) {
        texels[texel] = ramp.at(static_cast<float>(texel) / (texels.size() - 1));
    }
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texels.size(), 1, 0, GL_RGBA, GL_FLOAT, texels.data());
    filter_smoothly();
}

/// The source with REGIONS defined, after the line that gives its version.
std::string for_regions(std::string source) {
    static_assert(region_colours == 7, "the skin's shaders count on it");
    return source.insert(source.find('\n') + 1, "#define REGIONS\n");
}

bool can_double(PixelSize size) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    return 2 * std::max(size.width, size.height) <= largest;
}

} // namespace

Renderer::Renderer()
    : skin_(shaders::skin_vert, (std::string(shaders::studio_glsl) + shaders::skin_frag).c_str()),
      regions_(for_regions(shaders::skin_vert).c_str(),
               (for_regions(shaders::studio_glsl) + shaders::skin_frag).c_str()),
      ghost_(shaders::skin_vert, shaders::ghost_frag),
      wire_(shaders::skin_vert, shaders::wire_frag),
      backdrop_(shaders::backdrop_vert, shaders::backdrop_frag),
      shape_(shaders::shape_vert, shaders::shape_frag),
      resolve_(shaders::backdrop_vert, shaders::resolve_frag),
      dresser_(std::make_unique<Dresser>()) {
    glBindVertexArray(shape_layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, shapes_.id());
    feed_shape_field(0, 3, offsetof(Shape, from));
    feed_shape_field(1, 3, offsetof(Shape, to));
    feed_shape_field(2, 1, offsetof(Shape, depth));
    feed_shape_field(3, 4, offsetof(Shape, fill));
    feed_shape_field(4, 4, offsetof(Shape, outline));
    glBindVertexArray(0);
}

Renderer::~Renderer() = default;

void Renderer::draw(Scene scene, Canvas& canvas, PixelSize size, Quality quality) {
    if (scene.held == nullptr) {
        loose_.note_mesh();
        scene.held = &loose_;
    }
    scene.held->update(scene.figure, scene.colouring);
    dresser_->forget_unused();
    if (quality == Quality::fine && can_double(size)) {
        doubled_.bind({2 * size.width, 2 * size.height});
        draw_scene(scene, doubled_.size(), 2 * scene.overlays.scale);
        canvas.bind(size);
        draw_halved(doubled_);
    } else {
        canvas.bind(size);
        draw_scene(scene, size, scene.overlays.scale);
    }
    glBindVertexArray(0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Picture Renderer::picture(const Scene& scene, PixelSize size) {
    Canvas canvas;
    draw(scene, canvas, size, Quality::fine);
    return canvas.read();
}

void Renderer::draw_scene(const Scene& scene, PixelSize size, float unit) {
    const Lens lens = lens_for(scene, size);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
    const bool shows_data = !scene.colouring.bare();
    if (!scene.figure.painted) {
        draw_skin(scene, lens, unit);
    }
    if (!shows_data) {
        dresser_->draw_solid(scene, lens);
    }

    glDepthMask(GL_FALSE);
    draw_backdrop(scene, lens, unit);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    dresser_->draw_sheer(scene, lens);
    if (scene.overlays.wireframe) {
        draw_wires(scene, lens, unit);
    }
    const std::vector<Shape> marks = mark_shapes(scene, size, unit);
    draw_shapes(marks, size, 0.6F * unit, 1);
    glDepthFunc(GL_GREATER); // Marks behind the skin show faintly.
    draw_shapes(marks, size, 0, 0.12F);
    glDepthFunc(GL_LEQUAL);
    if (shows_data) {
        dresser_->draw_ghosts(scene, lens);
    }

    if (scene.overlays.ghost && scene.figure.rest) {
        draw_rest_ghost(scene, lens);
    }

    glDisable(GL_DEPTH_TEST);
    if (scene.overlays.bones) {
        draw_shapes(skeleton_shapes(scene, size, unit), size, unit, 1);
    }
    glDepthMask(GL_TRUE);
}

void Renderer::draw_halved(const Canvas& doubled) {
    glDisable(GL_BLEND);
    glBindVertexArray(no_layout_.id());
    glBindTexture(GL_TEXTURE_2D, doubled.texture());
    resolve_.use();
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw_skin(const Scene& scene, const Lens& lens, float unit) {
    const Figure& figure = scene.figure;
    const Colouring& colouring = scene.colouring;
    glBindVertexArray(skin_layout_.id());
    scene.held->feed_shape();
    if (colouring.bare()) {
        glDisableVertexAttribArray(3);
        glVertexAttrib3f(3, 0, 0, 0);
    } else {
        scene.held->feed_tints();
    }
    scene.held->feed_triangles();
    upload_ramp(ramp_, colouring.legend.ramp);

    const Program& program = colouring.legend.regions ? regions_ : skin_;
    use_with_camera(program, scene.camera, lens);
    set_colour(program, "plain_colour", colouring.legend.plain);
    set_colour(program, "unweighted_colour", unweighted_colour);
    glUniform1f(program.uniform("stripe_pixels"), 8 * unit);
    glUniform1f(program.uniform("flatness"), colouring.bare() ? 0.0F : 1.0F);
    draw_triangles(0, figure.triangles.size());
}

void Renderer::draw_wires(const Scene& scene, const Lens& lens, float unit) {
    glBindVertexArray(skin_layout_.id());
    scene.held->feed_shape();
    glDisableVertexAttribArray(3);
    const std::size_t ends = scene.held->feed_wires(scene.figure);
    use_with_camera(wire_, scene.camera, lens);
    glUniform1f(wire_.uniform("lift"), 0.0015F);
    // A line is one sample wide however many make a pixel, so finer lines are drawn darker.
    glUniform4f(wire_.uniform("ink"), 0.08F, 0.07F, 0.09F, std::min(0.6F, 0.17F * unit));
    glDrawElements(GL_LINES, static_cast<GLsizei>(ends), GL_UNSIGNED_INT, nullptr);
}

void Renderer::draw_rest_ghost(const Scene& scene, const Lens& lens) {
    // Of the model's size. Over skin that has moved less, the glass fades out.
    constexpr float plain_shift = 0.01F;
    const Figure& figure = scene.figure;
    const float plain = plain_shift * figure.stand.diagonal();
    std::vector<float> moved;
    moved.reserve(figure.positions.size());
    for (VertexId vertex = 0; vertex < figure.positions.size(); ++vertex) {
        moved.push_back(
            smoothstep(0, plain, distance(figure.positions[vertex], figure.rest->positions[vertex])));
    }
    glBindVertexArray(skin_layout_.id());
    feed(0, ghost_positions_, figure.rest->positions);
    feed(1, ghost_normals_, figure.rest->normals);
    feed(2, ghost_shifts_, moved);
    glDisableVertexAttribArray(3);
    scene.held->feed_triangles();
    use_with_camera(ghost_, scene.camera, lens);
    // Depth first, so that only the nearest layer of glass is drawn.
    for (const bool inked : {false, true}) {
        const GLboolean ink = inked ? GL_TRUE : GL_FALSE;
        glDepthMask(inked ? GL_FALSE : GL_TRUE);
        glColorMask(ink, ink, ink, ink);
        draw_triangles(0, figure.triangles.size());
    }
}

void Renderer::draw_backdrop(const Scene& scene, const Lens& lens, float unit) {
    constexpr float squares_in_radius = 8;
    const Bounds& stand = scene.figure.stand;
    const float square = stand.diagonal() * 0.7F / squares_in_radius;
    const Vec3 middle{stand.centre().x, stand.low.y, stand.centre().z};
    glBindVertexArray(no_layout_.id());
    use_with_camera(backdrop_, scene.camera, lens);
    set_vector(backdrop_, "eye_over_floor", (camera_frame(scene.camera).origin - middle) / square);
    set_vector(backdrop_, "floor_slide", scene.figure.travel / square);
    glUniform1f(backdrop_.uniform("floor_squares"), squares_in_radius);
    glUniform1f(backdrop_.uniform("line_pixels"), unit);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw_shapes(std::span<const Shape> shapes, PixelSize size, float line_pixels, float opacity) {
    if (shapes.empty()) {
        return;
    }
    glBindVertexArray(shape_layout_.id());
    upload(GL_ARRAY_BUFFER, shapes_, shapes);
    shape_.use();
    glUniform2f(shape_.uniform("picture_pixels"), static_cast<float>(size.width),
                static_cast<float>(size.height));
    glUniform1f(shape_.uniform("line_pixels"), line_pixels);
    glUniform1f(shape_.uniform("opacity"), opacity);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(shapes.size()));
}

} // namespace weightroom
