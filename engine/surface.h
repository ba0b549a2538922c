#pragma once

#include <span>
#include <vector>

#include "engine/mesh.h"
#include "engine/weights.h"

namespace weightroom {

/// A list of indices for each of a run of items, stored flat.
class IndexLists {
public:
    IndexLists() = default;
    explicit IndexLists(const std::vector<std::vector<std::uint32_t>>& lists);
    std::span<const std::uint32_t> operator[](std::size_t item) const {
        return std::span(entries_).subspan(starts_[item], starts_[item + 1] - starts_[item]);
    }

private:
    std::vector<std::size_t> starts_{0};
    std::vector<std::uint32_t> entries_;
};

/// A mesh with its seams closed. Binding, smoothing, painting and diagnosis work on its points, and write
/// back to every copy. Where the mesh has no seam, point n is vertex n.
struct Surface {
    std::vector<Vec3> points;
    std::vector<Vec3> normals;       ///< For each point.
    std::vector<float> areas;        ///< For each point: a third of each triangle that it is a corner of.
    std::vector<std::uint32_t> part; ///< For each point: which connected piece it is in, numbered from 0.
    std::vector<Triangle> triangles; ///< Of points. None is repeated, and none has a corner twice.
    std::vector<PointId> point_of;   ///< For each vertex.
    IndexLists copies;               ///< For each point: its vertices, in order.
    IndexLists neighbours;           ///< For each point: the points one edge away, in order.
    float extent = 0;                ///< The diagonal of the bounding box: the model's size.

    PointId size() const { return static_cast<PointId>(points.size()); }
};

/// Joins the vertices that close a seam: those at the ends of open edges that lie on one another. Parts that
/// merely touch stay apart.
Surface weld(const Mesh& mesh);

std::uint32_t part_count(const Surface& surface);

/// The mean of the weights of the point's copies.
Influences point_weights(const Surface& surface, const Weights& weights, PointId point);

/// One row for each point.
Weights welded_weights(const Surface& surface, const Weights& weights);

/// One row for each vertex, from one for each point.
Weights vertex_weights(const Surface& surface, const Weights& by_point);

/// Gives the row to every copy of the point.
void set_point_weights(const Surface& surface, Weights& weights, PointId point, const Influences& row);

/// Every copy of the points, in order.
std::vector<VertexId> vertices_of(const Surface& surface, std::span<const PointId> points);

/// A normal for each vertex of a posed mesh, smooth across seams and taken from the posed shape so that
/// creases show.
std::vector<Vec3> posed_normals(const Surface& surface, std::span<const Vec3> posed_vertices);

} // namespace weightroom
