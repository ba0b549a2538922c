#include "app/viewport/gl_skin.h"

#include <functional>
#include <utility>

#include "app/viewport/gl_feed.h"

namespace weightroom {
namespace {

/// Vertices that are no farther apart go up in one call, which costs more than the bytes between them.
constexpr std::uint32_t bridged_vertices = 256;

/// A stage that is set again and again but never drawn keeps no longer a list than this.
constexpr std::size_t most_listed = 1 << 16;

template <typename Item>
void upload_runs(const GlObject& buffer, const std::vector<Item>& items, std::span<const IndexRun> runs) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    for (const auto [first, count] : runs) {
        glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first * sizeof(Item)),
                        static_cast<GLsizeiptr>(count * sizeof(Item)), &items[first]);
    }
}

} // namespace

void GlSkin::Stale::add(std::span<const VertexId> more) {
    all = all || vertices.size() + more.size() > most_listed;
    if (!all) {
        vertices.insert(vertices.end(), more.begin(), more.end());
    }
}

void GlSkin::note_mesh() {
    has_triangles_ = false;
    wire_ends_.reset();
    note_shape();
    note_tints();
}

void GlSkin::update(const Figure& figure, const Colouring& colouring) {
    const auto refresh = [](Stale& stale, const auto&... arrays) {
        if (std::exchange(stale.all, false)) {
            (upload(GL_ARRAY_BUFFER, arrays.first, arrays.second, GL_DYNAMIC_DRAW), ...);
        } else if (!stale.vertices.empty()) {
            make_distinct(stale.vertices);
            const std::vector<IndexRun> runs = runs_of(stale.vertices, bridged_vertices);
            (upload_runs(arrays.first, arrays.second, runs), ...);
        }
        stale.vertices.clear();
    };
    const auto of = [](const GlObject& buffer, const auto& items) {
        return std::make_pair(std::cref(buffer), std::cref(items));
    };
    refresh(shape_, of(positions_, figure.positions), of(normals_, figure.normals),
            of(hollows_, figure.hollows));
    refresh(tints_stale_, of(tints_, colouring.tints));
    if (!std::exchange(has_triangles_, true)) {
        // Not as elements, which would change whatever vertex array is bound.
        upload(GL_ARRAY_BUFFER, triangles_, figure.triangles, GL_STATIC_DRAW);
    }
}

void GlSkin::feed_shape() const {
    feed_held<Vec3>(0, positions_);
    feed_held<Vec3>(1, normals_);
    feed_held<float>(2, hollows_);
}

void GlSkin::feed_tints() const {
    feed_held<Tint>(3, tints_);
}

void GlSkin::feed_triangles() const {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles_.id());
}

std::size_t GlSkin::feed_wires(const Figure& figure) {
    if (!wire_ends_) {
        const std::vector<VertexId> ends = wire_edges(figure);
        upload(GL_ELEMENT_ARRAY_BUFFER, wires_, ends, GL_STATIC_DRAW);
        wire_ends_ = ends.size();
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, wires_.id());
    return *wire_ends_;
}

} // namespace weightroom
