#pragma once

// An outfit as OpenGL holds it: all that stays the same from one frame to the next.

#include <deque>
#include <map>

#include "app/viewport/gl_skin.h"
#include "app/viewport/outfit.h"

namespace weightroom {

/// The inputs of outfit.vert for one mesh.
class GlMesh {
public:
    GlMesh(std::span<const Triangle> triangles, const Paintwork& paintwork);

    /// Binds it in a skin's shape.
    void bind(const GlSkin& skin);
    /// Binds it in a prop's shape, which is uploaded again only around a frame that morphs it.
    void bind(const Prop& prop, const PosedProp& posed);

private:
    GlObject layout_{GlObject::Kind::vertex_array};
    GlObject positions_{GlObject::Kind::buffer};
    GlObject normals_{GlObject::Kind::buffer};
    GlObject uvs_{GlObject::Kind::buffer};
    GlObject colours_{GlObject::Kind::buffer};
    GlObject indices_{GlObject::Kind::buffer};
    bool holds_rest_shape_ = false;
};

class GlOutfit {
public:
    explicit GlOutfit(const Outfit& outfit);

    GlMesh& skin() { return skin_; }
    GlMesh& prop(std::size_t index) { return props_[index]; }

    /// Binds the material's image, uploading it on its first use. False if it has none to show.
    bool bind_texture(const Outfit& outfit, const Material& material);

private:
    /// An image, and whether its alpha counts.
    using TextureKey = std::pair<std::size_t, bool>;

    GlMesh skin_;
    std::deque<GlMesh> props_;
    std::map<TextureKey, GlObject> textures_;
};

} // namespace weightroom
