#include "app/viewport/gl_outfit.h"

#include "app/viewport/gl_feed.h"
#include "engine/io/spaces.h"

namespace weightroom {
namespace {

GLint wrap_code(Wrap wrap) {
    if (wrap == Wrap::clamp) {
        return GL_CLAMP_TO_EDGE;
    }
    return wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

GLint filter_code(Filter within, std::optional<Filter> between_mipmaps) {
    const bool linear = within == Filter::linear;
    if (!between_mipmaps) {
        return linear ? GL_LINEAR : GL_NEAREST;
    }
    if (*between_mipmaps == Filter::linear) {
        return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    }
    return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

void upload_image(PixelSize size, const std::vector<std::uint8_t>& rgba) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

/// As a figure has them: facing outward where the model stands.
std::vector<Triangle> standing_triangles(const Model& model) {
    return transformed(Mesh{.triangles = model.rig.mesh.triangles}, model.upright).triangles;
}

} // namespace

GlMesh::GlMesh(std::span<const Triangle> triangles, const Paintwork& paintwork) {
    glBindVertexArray(layout_.id());
    feed(3, uvs_, paintwork.uvs, GL_STATIC_DRAW);
    feed(4, colours_, paintwork.colours, GL_STATIC_DRAW);
    upload(GL_ELEMENT_ARRAY_BUFFER, indices_, triangles, GL_STATIC_DRAW);
}

void GlMesh::bind(const GlSkin& skin) {
    glBindVertexArray(layout_.id());
    skin.feed_shape();
}

void GlMesh::bind(const Prop& prop, const PosedProp& posed) {
    glBindVertexArray(layout_.id());
    glVertexAttrib1f(2, 0); // No weight folds a prop.
    if (posed.morphed || !holds_rest_shape_) {
        const Mesh& mesh = posed.morphed ? *posed.morphed : prop.mesh;
        const GLenum usage = posed.morphed ? GL_STREAM_DRAW : GL_STATIC_DRAW;
        feed(0, positions_, mesh.positions, usage);
        feed(1, normals_, mesh.normals, usage);
    }
    holds_rest_shape_ = !posed.morphed;
}

GlOutfit::GlOutfit(const Outfit& outfit) : skin_(standing_triangles(*outfit.model), outfit.skin) {
    for (const Prop& prop : outfit.props) {
        props_.emplace_back(prop.mesh.triangles, prop.paintwork);
    }
}

bool GlOutfit::bind_texture(const Outfit& outfit, const Material& material) {
    if (!material.texture || outfit.images[material.texture->image].rgba.empty()) {
        return false;
    }
    const Image& image = outfit.images[material.texture->image];
    const bool see_through = material.alpha_mode != AlphaMode::opaque;
    const auto [place, is_new] =
        textures_.try_emplace({material.texture->image, see_through}, GlObject::Kind::texture);
    glBindTexture(GL_TEXTURE_2D, place->second.id());
    if (is_new) {
        upload_image(image.size, see_through ? premultiplied(image) : image.rgba);
    }
    const Sampling& sampling = material.texture->sampling;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_code(sampling.across));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_code(sampling.down));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter_code(sampling.enlarged, std::nullopt));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filter_code(sampling.reduced, sampling.between_mipmaps));
    return true;
}

} // namespace weightroom
