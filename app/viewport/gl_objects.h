#pragma once

// Owners of OpenGL objects. Each needs the context that made it to be current for its whole life.

#include <cstdint>

#include "app/viewport/picture.h"

namespace weightroom {

class GlObject {
public:
    enum class Kind : std::uint8_t { buffer, vertex_array, texture, framebuffer, renderbuffer, program };

    explicit GlObject(Kind kind);
    ~GlObject();
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    unsigned id() const { return id_; }

private:
    Kind kind_;
    unsigned id_ = 0;
};

class Program {
public:
    /// Throws InputError, with the driver's words, when it rejects the shaders.
    Program(const char* vertex_source, const char* fragment_source);

    void use() const;
    int uniform(const char* name) const;

private:
    GlObject program_{GlObject::Kind::program};
};

/// A texture with a depth buffer, to draw into.
class Canvas {
public:
    /// Makes it the target of drawing. A change of size loses the picture.
    void bind(PixelSize size);

    PixelSize size() const { return size_; }
    /// Its first row is the bottom of the picture.
    unsigned texture() const { return texture_.id(); }
    Picture read() const;

private:
    GlObject texture_{GlObject::Kind::texture};
    GlObject depth_{GlObject::Kind::renderbuffer};
    GlObject framebuffer_{GlObject::Kind::framebuffer};
    PixelSize size_;
};

/// Linear filtering, clamped at the edges, for the texture that is bound.
void filter_smoothly();

} // namespace weightroom
