#pragma once

#include <span>
#include <vector>

#include "engine/index_lists.h"
#include "engine/mesh.h"
#include "engine/weights.h"

namespace weightroom {

class TriangleBoxes;

/// A mesh with its seams closed. Where the mesh has no seam, point n is vertex n.
struct Welding {
    std::vector<PointId> point_of; ///< For each vertex.
    std::vector<Vec3> points;
    std::vector<Triangle> triangles; ///< Of points. None is repeated, and none has a corner twice.
    std::vector<std::uint32_t> part; ///< For each point: which connected piece it is in, numbered from 0.
};

/// The same, measured. Binding, smoothing, painting and diagnosis work on its points, and write back to every
/// copy.
struct Surface : Welding {
    std::vector<Vec3> normals; ///< For each point.
    std::vector<float> areas;  ///< For each point: a third of each triangle that it is a corner of.
    IndexLists copies;         ///< For each point: its vertices, in order.
    IndexLists neighbours;     ///< For each point: the points one edge away, in order.
    IndexLists fans;           ///< For each point: the triangles that it is a corner of, in order.
    float extent = 0;          ///< The diagonal of the bounding box: the model's size.

    PointId size() const { return static_cast<PointId>(points.size()); }
    /// Of its triangles. They are made when first asked for, from any thread, and copies share them.
    const TriangleBoxes& boxes() const;

    /// It also tells the copies of one surface from all others, so whoever changes a copy renews it.
    struct BoxCache;
    static std::shared_ptr<BoxCache> empty_cache();
    std::shared_ptr<BoxCache> box_cache = empty_cache();
};

/// Joins the vertices that close a seam: those at the ends of open edges that lie on one another. Parts that
/// merely touch stay apart.
Welding weld_points(const Mesh& mesh);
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

/// The points that the vertices are copies of, in order.
std::vector<PointId> points_under(const Surface& surface, std::span<const VertexId> vertices);

/// The points, and those one edge away, in order.
std::vector<PointId> with_neighbours(const Surface& surface, std::span<const PointId> points);

/// The normal of one point, as `posed_normals` gives it.
Vec3 posed_normal(const Surface& surface, std::span<const Vec3> posed_vertices, PointId point);

/// A normal for each vertex of a posed mesh, smooth across seams and taken from the posed shape so that
/// creases show.
std::vector<Vec3> posed_normals(const Surface& surface, std::span<const Vec3> posed_vertices);

} // namespace weightroom
