#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "assets/characters/landmarks.h"
#include "assets/characters/skins.h"
#include "engine/disjoint_sets.h"
#include "engine/nearest.h"

namespace weightroom::modelling {
namespace {

using Edge = std::pair<VertexId, VertexId>;

/// Marks the edge loops of a cage of quads, as a modeller does before unwrapping it.
class SeamMarker {
public:
    explicit SeamMarker(const Cage& cage) : points_(cage.points) {
        for (const Loop& quad : cage.faces) {
            for (std::size_t corner = 0; corner < 4; ++corner) {
                next_round_[{quad[corner], quad[(corner + 1) % 4]}] = quad[(corner + 3) % 4];
            }
        }
    }

    /// Marks the loop that passes `near`, heading roughly `along`. Each way, it ends where it meets a seam or
    /// the cage's open edge.
    void mark(Vec3 near, Vec3 along) {
        const VertexId start = nearest_position(points_, near);
        const std::array ways{Edge{start, neighbour_toward(start, along)},
                              Edge{start, neighbour_toward(start, -along)}};
        for (std::optional<Edge> edge : ways) {
            while (edge) {
                marked_.insert(std::minmax(edge->first, edge->second));
                edge = reached_.insert(edge->second).second ? straight_on(*edge) : std::nullopt;
            }
        }
    }

    bool marked(VertexId a, VertexId b) const { return marked_.contains(std::minmax(a, b)); }

private:
    VertexId neighbour_toward(VertexId from, Vec3 along) const {
        const auto heading = [&](const auto& entry) {
            return dot(normalized(points_[entry.first.second] - points_[from]), along);
        };
        return std::max_element(next_round_.lower_bound({from, 0}), next_round_.lower_bound({from + 1, 0}),
                                [&](const auto& a, const auto& b) { return heading(a) < heading(b); })
            ->first.second;
    }

    /// Two quads round the edge's far end.
    std::optional<Edge> straight_on(Edge edge) const {
        Edge spoke{edge.second, edge.first};
        for (int quad = 0; quad < 2; ++quad) {
            const auto found = next_round_.find(spoke);
            if (found == next_round_.end()) {
                return std::nullopt;
            }
            spoke.second = found->second;
        }
        return spoke;
    }

    std::span<const Vec3> points_;
    /// For an edge that leaves a point, the far end of the next one round that point.
    std::map<Edge, VertexId> next_round_;
    std::set<Edge> marked_;
    std::set<VertexId> reached_;
};

SeamMarker human_seams(const Cage& cage) {
    constexpr Vec3 left{1, 0, 0};
    const Affine upper = upper_arm_frame();
    const Affine fore = forearm_frame();
    SeamMarker seams(cage);
    seams.mark({0.055F, 1.535F, -0.015F}, {0, 0, 1});                               // The neck.
    seams.mark({0.05F, 1.1F, 0.1F}, left);                                          // The waist.
    seams.mark({0.1F, 0.835F, 0.09F}, left);                                        // The top of the thigh.
    seams.mark(transform_point(upper, {0, 0.15F, 0.048F}), upper.x);                // Below the deltoid.
    seams.mark(transform_point(fore, {0, forearm_length - 0.03F, 0.021F}), fore.x); // The wrist.
    seams.mark(transform_point(upper, {0, 0.22F, 0.04F}), upper.y); // Down the arm, between those two.
    return seams;
}

/// Numbers the corners of the triangles, three to each. Those of one vertex share a number unless a cut
/// comes between them.
template <typename IsCut>
std::vector<std::uint32_t> fans_of(std::span<const Triangle> triangles, const IsCut& is_cut) {
    DisjointSets fans(3 * triangles.size());
    std::map<Edge, Edge> corners_by_edge;
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t next = (corner + 1) % 3;
            const Edge ends{triangles[triangle][corner], triangles[triangle][next]};
            const Edge corners{3 * triangle + corner, 3 * triangle + next};
            const auto across = corners_by_edge.extract({ends.second, ends.first});
            if (across.empty()) {
                corners_by_edge.emplace(ends, corners);
            } else if (!is_cut(ends)) {
                fans.join(corners.first, across.mapped().second);
                fans.join(corners.second, across.mapped().first);
            }
        }
    }
    return fans.numbered();
}

} // namespace

Mesh seamed_skin(const Cage& human) {
    Mesh mesh = mesh_of(human);
    const SeamMarker seams = human_seams(human);
    const PlaceIndex half(human.points);
    std::vector<VertexId> on_left;
    on_left.reserve(mesh.positions.size());
    for (const Vec3 point : mesh.positions) {
        on_left.push_back(half.nearest({std::abs(point.x), point.y, point.z}));
    }
    const std::vector<std::uint32_t> fans = fans_of(
        mesh.triangles, [&](Edge edge) { return seams.marked(on_left[edge.first], on_left[edge.second]); });

    // The first fan of a vertex keeps it, and each later one gets a copy.
    std::vector<bool> taken(mesh.positions.size());
    std::vector<VertexId> vertex_of_fan;
    for (std::size_t corner = 0; corner < fans.size(); ++corner) {
        VertexId& vertex = mesh.triangles[corner / 3][corner % 3];
        if (fans[corner] == vertex_of_fan.size()) {
            vertex_of_fan.push_back(taken[vertex] ? static_cast<VertexId>(mesh.positions.size()) : vertex);
            if (taken[vertex]) {
                mesh.positions.push_back(mesh.positions[vertex]);
                mesh.normals.push_back(mesh.normals[vertex]);
            }
            taken[vertex] = true;
        }
        vertex = vertex_of_fan[fans[corner]];
    }
    return mesh;
}

} // namespace weightroom::modelling
