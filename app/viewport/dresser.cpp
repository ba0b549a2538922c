#include "app/viewport/dresser.h"

#include <shaders.h>

#include <algorithm>

#include "app/viewport/gl_feed.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

/// Blended surfaces are not sorted. What is at least this opaque is drawn as solid, so the body of a head of
/// hair hides what it should, and only its wisps depend on the order.
constexpr float solid_alpha = 0.95F;
/// Less than this changes no pixel.
constexpr float clear_alpha = 0.004F;
constexpr float above_any_alpha = 2;

constexpr Colour ghost_colour = hex_colour(0x8E9DB8, 0.34F);

/// How the lights fall on one kind of surface.
struct Finish {
    float flatness = 0;   ///< As in studio.glsl.
    float fold_depth = 1; ///< The share of clay's darkening in folds.
    float back_light = 1; ///< The share of the light that the back of a face gets.
    float exposure = 1;
};

constexpr Finish clay_finish{.back_light = 0.45F};
/// A maker's colours keep their hue and their brightness, and a texture has its own dirt in the folds.
constexpr Finish lit_finish{.flatness = 0.35F, .fold_depth = 0.5F, .exposure = 1.15F};
/// An unlit material asks for no shading at all, but the shape is what is being judged here.
constexpr Finish unlit_finish{.flatness = 1, .fold_depth = 0.5F, .exposure = 1.15F};

Material plain_material(Colour colour) {
    return {.colour = {linear_of_srgb(colour.red), linear_of_srgb(colour.green), linear_of_srgb(colour.blue),
                       colour.alpha},
            .double_sided = true,
            .takes_vertex_colours = false};
}

void set_matrix(const Program& program, const Affine& matrix) {
    set_axes(program, "mesh_axes", matrix);
    set_vector(program, "mesh_origin", matrix.origin);
    // Cofactors of a matrix of about unit size, so that no scale of model overflows them.
    const float size = std::max({length(matrix.x), length(matrix.y), length(matrix.z)});
    const Vec3 x = matrix.x / size;
    const Vec3 y = matrix.y / size;
    const Vec3 z = matrix.z / size;
    const float sign = mirrors(matrix) ? -1.0F : 1.0F;
    set_axes(program, "normal_axes", {sign * cross(y, z), sign * cross(z, x), sign * cross(x, y), {}});
    glFrontFace(mirrors(matrix) ? GL_CW : GL_CCW);
}

void set_material(const Program& program, const Material& material, const Finish& finish) {
    const Rgba colour = material.colour;
    glUniform4f(program.uniform("base_colour"), finish.exposure * colour.red, finish.exposure * colour.green,
                finish.exposure * colour.blue, colour.alpha);
    glUniform1f(program.uniform("vertex_colour_share"), material.takes_vertex_colours ? 1.0F : 0.0F);
    glUniform1f(program.uniform("flatness"), finish.flatness);
    glUniform1f(program.uniform("fold_depth"), finish.fold_depth);
    glUniform1f(program.uniform("back_light"), finish.back_light);
    if (material.double_sided) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
    }
}

bool blends(const Patch& patch) {
    return patch.material && patch.material->alpha_mode == AlphaMode::blend;
}

} // namespace

void Dresser::forget_unused() {
    held_.remove_if([](const Held& held) { return held.outfit.expired(); });
}

void Dresser::draw_solid(const Scene& scene, const Lens& lens) {
    draw(scene, lens, Pass::solid);
}

void Dresser::draw_sheer(const Scene& scene, const Lens& lens) {
    if (scene.figure.painted) {
        draw(scene, lens, Pass::sheer);
    }
}

void Dresser::draw_ghosts(const Scene& scene, const Lens& lens) {
    // Depth first, so that only the nearest layer of glass shows, however many there are.
    glDepthMask(GL_TRUE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw(scene, lens, Pass::ghost);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw(scene, lens, Pass::ghost);
}

GlOutfit& Dresser::uploaded(const std::shared_ptr<const Outfit>& outfit) {
    const auto found =
        std::ranges::find_if(held_, [&](const Held& held) { return held.outfit.lock() == outfit; });
    return (found == held_.end() ? held_.emplace_back(outfit) : *found).uploaded;
}

const Program& Dresser::program(bool textured, bool see_through) {
    if (const auto found = programs_.find({textured, see_through}); found != programs_.end()) {
        return found->second;
    }
    const std::string source = std::string(shaders::studio_glsl) + (textured ? "#define TEXTURED\n" : "") +
                               (see_through ? "#define SEE_THROUGH\n" : "") + shaders::outfit_frag;
    return programs_.try_emplace({textured, see_through}, shaders::outfit_vert, source.c_str()).first->second;
}

void Dresser::draw(const Scene& scene, const Lens& lens, Pass pass) {
    const Figure& figure = scene.figure;
    if (!figure.outfit || (!figure.painted && figure.props.empty())) {
        return;
    }
    const Outfit& outfit = *figure.outfit;
    GlOutfit& held = uploaded(figure.outfit);
    const auto in_pass = [&](const Paintwork& paintwork) {
        return pass != Pass::sheer || std::ranges::any_of(paintwork.patches, blends);
    };
    glActiveTexture(GL_TEXTURE0);
    if (figure.painted && pass != Pass::ghost && in_pass(outfit.skin)) {
        held.skin().bind(*scene.held);
        draw_patches({scene, lens, pass, held, {}}, outfit.skin);
    }
    for (std::size_t index = 0; index < figure.props.size(); ++index) {
        if (const Prop& prop = outfit.props[index]; in_pass(prop.paintwork)) {
            held.prop(index).bind(prop, figure.props[index]);
            draw_patches({scene, lens, pass, held, figure.props[index].matrix}, prop.paintwork);
        }
    }
    glDisable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
}

void Dresser::draw_patches(const Drawing& drawing, const Paintwork& paintwork) {
    const Figure& figure = drawing.scene.figure;
    const Material plain = plain_material(drawing.pass == Pass::ghost ? ghost_colour : clay_colour);
    for (const Patch& patch : paintwork.patches) {
        if (drawing.pass == Pass::sheer && !blends(patch)) {
            continue;
        }
        const bool own = figure.painted && drawing.pass != Pass::ghost && patch.material;
        const Material& material = own ? *patch.material : plain;
        const Program& shader = program(drawing.uploaded.bind_texture(*figure.outfit, material),
                                        material.alpha_mode != AlphaMode::opaque);
        use_with_camera(shader, drawing.scene.camera, drawing.lens);
        set_matrix(shader, drawing.matrix);
        set_material(shader, material, !own ? clay_finish : material.unlit ? unlit_finish : lit_finish);
        if (drawing.pass == Pass::sheer) {
            glUniform2f(shader.uniform("alpha_range"), clear_alpha, solid_alpha);
        } else {
            glUniform2f(shader.uniform("alpha_range"), blends(patch) ? solid_alpha : material.alpha_cutoff,
                        above_any_alpha);
        }
        glUniform1f(shader.uniform("thickening"), material.alpha_mode == AlphaMode::mask ? 1.0F : 0.0F);
        draw_triangles(patch.first_triangle, patch.triangle_count);
    }
}

} // namespace weightroom
