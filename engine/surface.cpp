#include "engine/surface.h"

#include <algorithm>

namespace weightroom {

IndexLists::IndexLists(const std::vector<std::vector<std::uint32_t>>& lists) {
    for (const auto& list : lists) {
        entries_.insert(entries_.end(), list.begin(), list.end());
        starts_.push_back(entries_.size());
    }
}

std::uint32_t part_count(const Surface& surface) {
    return surface.part.empty() ? 0 : *std::max_element(surface.part.begin(), surface.part.end()) + 1;
}

Influences point_weights(const Surface& surface, const Weights& weights, PointId point) {
    const auto copies = surface.copies[point];
    const Influences& first = weights[copies.front()];
    if (std::all_of(copies.begin(), copies.end(), [&](VertexId copy) { return weights[copy] == first; })) {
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
    for (PointId point = 0; point < surface.size(); ++point) {
        by_point[point] = point_weights(surface, weights, point);
    }
    return by_point;
}

Weights vertex_weights(const Surface& surface, const Weights& by_point) {
    Weights weights;
    weights.reserve(surface.point_of.size());
    for (const PointId point : surface.point_of) {
        weights.push_back(by_point[point]);
    }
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

std::vector<Vec3> posed_normals(const Surface& surface, std::span<const Vec3> posed_vertices) {
    std::vector<Vec3> posed_points(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        posed_points[point] = posed_vertices[surface.copies[point].front()];
    }
    const std::vector<Vec3> by_point = vertex_normals(posed_points, surface.triangles);
    std::vector<Vec3> normals;
    normals.reserve(surface.point_of.size());
    for (const PointId point : surface.point_of) {
        normals.push_back(by_point[point]);
    }
    return normals;
}

} // namespace weightroom
