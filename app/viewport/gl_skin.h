#pragma once

#include "app/viewport/colours.h"
#include "app/viewport/figure.h"
#include "app/viewport/gl_objects.h"

namespace weightroom {

/// One figure's skin as OpenGL holds it. Told what has changed, it uploads no more than that.
class GlSkin {
public:
    /// The triangles, and so everything.
    void note_mesh();
    /// Positions, normals and hollows.
    void note_shape() { shape_.all = true; }
    void note_shape(std::span<const VertexId> vertices) { shape_.add(vertices); }
    void note_tints() { tints_stale_.all = true; }
    void note_tints(std::span<const VertexId> vertices) { tints_stale_.add(vertices); }

    void update(const Figure& figure, const Colouring& colouring);

    // Each of these feeds the vertex array that is bound.
    /// Inputs 0 to 2.
    void feed_shape() const;
    /// Input 3.
    void feed_tints() const;
    void feed_triangles() const;
    /// Returns how many ends the lines have.
    std::size_t feed_wires(const Figure& figure);

private:
    struct Stale {
        bool all = true;
        std::vector<VertexId> vertices;

        void add(std::span<const VertexId> more);
    };

    Stale shape_;
    Stale tints_stale_;
    bool has_triangles_ = false;
    std::optional<std::size_t> wire_ends_;
    GlObject positions_{GlObject::Kind::buffer};
    GlObject normals_{GlObject::Kind::buffer};
    GlObject hollows_{GlObject::Kind::buffer};
    GlObject tints_{GlObject::Kind::buffer};
    GlObject triangles_{GlObject::Kind::buffer};
    GlObject wires_{GlObject::Kind::buffer};
};

} // namespace weightroom
