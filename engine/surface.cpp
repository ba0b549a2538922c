#include "engine/surface.h"

#include <algorithm>
#include <mutex>

#include "engine/parallel.h"
#include "engine/triangle_boxes.h"

namespace weightroom {

struct Surface::BoxCache {
    std::once_flag made;
    std::optional<TriangleBoxes> boxes;
};

std::shared_ptr<Surface::BoxCache> Surface::empty_cache() {
    return std::make_shared<BoxCache>();
}

const TriangleBoxes& Surface::boxes() const {
    std::call_once(box_cache->made, [&] { box_cache->boxes.emplace(points, triangles); });
    return box_cache->boxes.value();
}

std::uint32_t part_count(const Surface& surface) {
    return surface.part.empty() ? 0 : *std::max_element(surface.part.begin(), surface.part.end()) + 1;
}

Influences point_weights(const Surface& surface, const Weights& weights, PointId point) {
    const auto copies = surface.copies[point];
    const Influences& first = weights[copies.front()];
    if (std::all_of(copies.begin() + 1, copies.end(),
                    [&](VertexId copy) { return weights[copy] == first; })) {
        return first;
    }
    Influences mean;
    for (const VertexId copy : copies) {
        add_scaled(mean, weights[copy], 1 / static_cast<float>(copies.size()));
    }
    return mean;
}

Weights welded_weights(const Surface& surface, const Weights& weights) {
    Weights by_point(surface.size());
    for_each_item(surface.size(),
                  [&](PointId point) { by_point[point] = point_weights(surface, weights, point); });
    return by_point;
}

Weights vertex_weights(const Surface& surface, const Weights& by_point) {
    Weights weights(surface.point_of.size());
    for_each_item(weights.size(),
                  [&](VertexId vertex) { weights[vertex] = by_point[surface.point_of[vertex]]; });
    return weights;
}

void set_point_weights(const Surface& surface, Weights& weights, PointId point, const Influences& row) {
    for (const VertexId copy : surface.copies[point]) {
        weights[copy] = row;
    }
}

std::vector<VertexId> vertices_of(const Surface& surface, std::span<const PointId> points) {
    std::vector<VertexId> vertices;
    for (const PointId point : points) {
        const auto copies = surface.copies[point];
        vertices.insert(vertices.end(), copies.begin(), copies.end());
    }
    std::sort(vertices.begin(), vertices.end());
    return vertices;
}

std::vector<PointId> points_under(const Surface& surface, std::span<const VertexId> vertices) {
    std::vector<PointId> points(vertices.size());
    std::ranges::transform(vertices, points.begin(),
                           [&](VertexId vertex) { return surface.point_of[vertex]; });
    make_distinct(points);
    return points;
}

std::vector<PointId> with_neighbours(const Surface& surface, std::span<const PointId> points) {
    std::vector<PointId> wider(points.begin(), points.end());
    for (const PointId point : points) {
        wider.insert(wider.end(), surface.neighbours[point].begin(), surface.neighbours[point].end());
    }
    make_distinct(wider);
    return wider;
}

Vec3 posed_normal(const Surface& surface, std::span<const Vec3> posed_vertices, PointId point) {
    const auto place = [&](PointId corner) { return posed_vertices[surface.copies[corner].front()]; };
    Vec3 sum;
    for (const std::uint32_t index : surface.fans[point]) {
        const auto [a, b, c] = surface.triangles[index];
        sum += cross(place(b) - place(a), place(c) - place(a));
    }
    return unit_normal(sum);
}

std::vector<Vec3> posed_normals(const Surface& surface, std::span<const Vec3> posed_vertices) {
    std::vector<Vec3> places(surface.size());
    for_each_item(places.size(),
                  [&](PointId point) { places[point] = posed_vertices[surface.copies[point].front()]; });
    const std::vector<Vec3> by_point = vertex_normals(places, surface.triangles);
    std::vector<Vec3> normals(surface.point_of.size());
    for_each_item(normals.size(),
                  [&](VertexId vertex) { normals[vertex] = by_point[surface.point_of[vertex]]; });
    return normals;
}

} // namespace weightroom
