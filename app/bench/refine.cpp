#include "app/bench/refine.h"

#include <algorithm>

#include "engine/surface.h"

namespace weightroom::bench {
namespace {

constexpr VertexId unsplit = ~VertexId{0};

/// For each vertex, its neighbours that come after it, in order.
IndexLists edges_of(const Mesh& mesh) {
    const IndexLists fans = fans_of(mesh.triangles, mesh.positions.size());
    std::vector<std::uint32_t> starts{0};
    std::vector<VertexId> ends;
    std::vector<VertexId> ring;
    for (VertexId vertex = 0; vertex < fans.size(); ++vertex) {
        ring.clear();
        for (const std::uint32_t index : fans[vertex]) {
            std::ranges::copy_if(mesh.triangles[index], std::back_inserter(ring),
                                 [&](VertexId other) { return other > vertex; });
        }
        make_distinct(ring);
        ends.insert(ends.end(), ring.begin(), ring.end());
        starts.push_back(static_cast<std::uint32_t>(ends.size()));
    }
    return {std::move(starts), std::move(ends)};
}

/// `middles` are on the edges that start at each corner.
void split_triangle(Triangle corners, Triangle middles, std::vector<Triangle>& out) {
    const auto whole = std::ranges::count(middles, unsplit);
    if (whole == 3) {
        out.push_back(corners);
        return;
    }
    while (whole > 0 && (middles[0] == unsplit || middles[2] != unsplit)) {
        std::ranges::rotate(corners, corners.begin() + 1);
        std::ranges::rotate(middles, middles.begin() + 1);
    }
    const auto [a, b, c] = corners;
    const auto [ab, bc, ca] = middles;
    if (whole == 0) {
        out.insert(out.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
    } else if (whole == 1) {
        out.insert(out.end(), {{a, ab, c}, {ab, bc, c}, {ab, b, bc}});
    } else {
        out.insert(out.end(), {{a, ab, c}, {ab, b, c}});
    }
}

/// Splits up to `most` edges, spread evenly through them.
Rig with_edges_split(const Rig& rig, std::size_t most) {
    const Mesh& mesh = rig.mesh;
    const IndexLists edges = edges_of(mesh);
    std::vector<VertexId> middles(edges.start(edges.size()), unsplit);
    const std::size_t count = std::min(most, middles.size());
    Rig finer{{mesh.positions, mesh.normals}, rig.skeleton, rig.weights};
    for (VertexId from = 0; from < edges.size(); ++from) {
        std::size_t edge = edges.start(from);
        for (const VertexId to : edges[from]) {
            if ((edge + 1) * count / middles.size() > edge * count / middles.size()) {
                middles[edge] = static_cast<VertexId>(finer.mesh.positions.size());
                finer.mesh.positions.push_back(lerp(mesh.positions[from], mesh.positions[to], 0.5F));
                finer.mesh.normals.push_back(unit_normal(mesh.normals[from] + mesh.normals[to]));
                Influences mean;
                add_scaled(mean, rig.weights[from], 0.5F);
                add_scaled(mean, rig.weights[to], 0.5F);
                finer.weights.push_back(std::move(mean));
            }
            ++edge;
        }
    }
    const auto middle_of = [&](VertexId a, VertexId b) {
        const auto ends = edges[std::min(a, b)];
        return middles[edges.start(std::min(a, b)) +
                       static_cast<std::size_t>(std::ranges::find(ends, std::max(a, b)) - ends.begin())];
    };
    for (const auto [a, b, c] : mesh.triangles) {
        split_triangle({a, b, c}, {middle_of(a, b), middle_of(b, c), middle_of(c, a)}, finer.mesh.triangles);
    }
    return finer;
}

} // namespace

Rig welded_rig(const Rig& rig) {
    const Surface surface = weld(rig.mesh);
    return {{surface.points, surface.normals, surface.triangles},
            rig.skeleton,
            welded_weights(surface, rig.weights)};
}

Rig subdivided(const Rig& rig) {
    return with_edges_split(rig, 3 * rig.mesh.triangles.size());
}

Rig refined_to(Rig rig, std::size_t vertices) {
    while (rig.mesh.positions.size() < vertices && !rig.mesh.triangles.empty()) {
        rig = with_edges_split(rig, vertices - rig.mesh.positions.size());
    }
    return rig;
}

} // namespace weightroom::bench
