#pragma once

// What makes a mesh a sound solid, measured without the engine's help.

#include <algorithm>
#include <map>

#include "engine/mesh.h"

namespace weightroom::test {

using Edge = std::pair<VertexId, VertexId>;
using Corners = std::array<Vec3, 3>;

inline Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
    return {mesh.positions[triangle[0]], mesh.positions[triangle[1]], mesh.positions[triangle[2]]};
}

/// Twice the area long.
inline Vec3 normal_of(const Corners& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// The triangle to the left of each directed edge.
inline std::map<Edge, Triangle> triangles_by_edge(const Mesh& mesh) {
    std::map<Edge, Triangle> by_edge;
    for (const Triangle& triangle : mesh.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            by_edge[{triangle[corner], triangle[(corner + 1) % 3]}] = triangle;
        }
    }
    return by_edge;
}

/// Whether each edge is run along exactly once in each direction.
inline bool closed_and_wound_one_way(const Mesh& mesh) {
    const auto by_edge = triangles_by_edge(mesh);
    return by_edge.size() == 3 * mesh.triangles.size() &&
           std::ranges::all_of(by_edge, [&](const auto& entry) {
               return by_edge.contains({entry.first.second, entry.first.first});
           });
}

inline float litres_inside(const Mesh& mesh) {
    float sum = 0;
    for (const Triangle& triangle : mesh.triangles) {
        sum += dot(mesh.positions[triangle[0]], normal_of(corners_of(mesh, triangle)));
    }
    return sum / 6 * 1000;
}

inline bool an_edge_pierces(const Corners& edges, const Corners& face) {
    const Vec3 normal = normalized(normal_of(face));
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 from = edges[corner];
        const Vec3 to = edges[(corner + 1) % 3];
        const float above = dot(from - face[0], normal);
        const float below = dot(to - face[0], normal);
        if (above * below < 0) {
            const Vec3 at = lerp(from, to, above / (above - below));
            const auto inside = [&](int a, int b) {
                return dot(normal_of({face[a], face[b], at}), normal) > 0;
            };
            if (inside(0, 1) && inside(1, 2) && inside(2, 0)) {
                return true;
            }
        }
    }
    return false;
}

/// Pairs of triangles that share no vertex and pass through each other, by a sweep up the mesh.
inline int crossings(const Mesh& mesh) {
    std::vector<std::pair<Bounds, Triangle>> boxed;
    boxed.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        boxed.emplace_back(bounds_of(corners_of(mesh, triangle)), triangle);
    }
    std::sort(boxed.begin(), boxed.end(),
              [](const auto& a, const auto& b) { return a.first.low.y < b.first.low.y; });
    int count = 0;
    for (auto a = boxed.begin(); a != boxed.end(); ++a) {
        for (auto b = a + 1; b != boxed.end() && b->first.low.y <= a->first.high.y; ++b) {
            if (b->first.low.x <= a->first.high.x && a->first.low.x <= b->first.high.x &&
                std::find_first_of(a->second.begin(), a->second.end(), b->second.begin(), b->second.end()) ==
                    a->second.end()) {
                const Corners first = corners_of(mesh, a->second);
                const Corners second = corners_of(mesh, b->second);
                count += an_edge_pierces(first, second) || an_edge_pierces(second, first) ? 1 : 0;
            }
        }
    }
    return count;
}

} // namespace weightroom::test
