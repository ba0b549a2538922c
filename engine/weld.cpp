#include <algorithm>
#include <bit>
#include <tuple>

#include "engine/disjoint_sets.h"
#include "engine/parallel.h"
#include "engine/surface.h"

namespace weightroom {
namespace {

/// Unit normals this near are one normal, written twice.
constexpr float same_normal = 1e-3F;

/// Copies of one vertex may differ by this share of the model's size: a few roundings of a float.
constexpr float copy_rounding_share = 1e-6F;

/// For each vertex, a number that it shares with every vertex in the same place.
std::vector<std::uint32_t> places_of(std::span<const Vec3> positions, float tolerance) {
    // Sorting along a direction that no modeller aligns anything with keeps each vertex's window short.
    const Vec3 slant = normalized({0.5377F, 0.7193F, 0.4399F});
    const Vec3 centre = bounds_of(positions).centre();
    std::vector<std::uint32_t> keys(positions.size());
    std::ranges::transform(positions, keys.begin(), [&](Vec3 position) {
        const auto bits = std::bit_cast<std::uint32_t>(dot(position - centre, slant));
        return bits >> 31U != 0 ? ~bits : bits | 1U << 31U; // In the order of the floats.
    });
    std::vector<std::pair<float, VertexId>> order;
    order.reserve(positions.size());
    for (const VertexId vertex : order_of(keys)) {
        order.emplace_back(dot(positions[vertex] - centre, slant), vertex);
    }
    DisjointSets places(positions.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (std::size_t j = i; j-- > 0 && order[i].first - order[j].first <= tolerance;) {
            if (distance(positions[order[i].second], positions[order[j].second]) <= tolerance) {
                places.join(order[i].second, order[j].second);
                break;
            }
        }
    }
    return places.numbered();
}

/// One side of one triangle, from its lower place to its higher.
struct Side {
    std::array<std::uint32_t, 2> places;
    std::array<VertexId, 2> ends;
    bool operator<(const Side& other) const {
        return std::tie(places, ends) < std::tie(other.places, other.ends);
    }
};

/// Only those that could lie on another: at one end at least, there is a second vertex.
std::vector<Side> sides_by_place(const Mesh& mesh, std::span<const std::uint32_t> place) {
    std::vector<std::uint32_t> crowd(place.size());
    for (const std::uint32_t at : place) {
        ++crowd[at];
    }
    std::vector<Side> sides;
    for (const Triangle& t : mesh.triangles) {
        if (place[t[0]] == place[t[1]] || place[t[1]] == place[t[2]] || place[t[2]] == place[t[0]]) {
            continue;
        }
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const VertexId a = t[corner];
            const VertexId b = t[(corner + 1) % 3];
            if (crowd[place[a]] > 1 || crowd[place[b]] > 1) {
                sides.push_back(place[a] < place[b] ? Side{{place[a], place[b]}, {a, b}}
                                                    : Side{{place[b], place[a]}, {b, a}});
            }
        }
    }
    std::sort(sides.begin(), sides.end());
    return sides;
}

/// The open edges, in groups that lie on one another.
std::vector<std::vector<Side>> seams_among(const std::vector<Side>& sides) {
    std::vector<std::vector<Side>> seams;
    std::vector<Side> open;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const bool shared = (i > 0 && sides[i - 1].ends == sides[i].ends) ||
                            (i + 1 < sides.size() && sides[i + 1].ends == sides[i].ends);
        if (!shared) {
            open.push_back(sides[i]);
        }
        if (i + 1 == sides.size() || sides[i + 1].places != sides[i].places) {
            if (open.size() > 1) {
                seams.push_back(open);
            }
            open.clear();
        }
    }
    return seams;
}

/// For each vertex, its point. An exporter that splits a vertex copies its position bit for bit, where panels
/// that were modelled to meet agree only to a rounding, or meet more than two to an edge. So only an exact
/// pair of edges joins two islands of the mesh into one part, and only an island may close a gap in itself:
/// one that the file's normals do not show as a border.
std::vector<PointId> close_seams(const Mesh& mesh, float tolerance) {
    const auto seams = seams_among(sides_by_place(mesh, places_of(mesh.positions, tolerance)));
    DisjointSets islands(mesh.positions.size());
    if (seams.empty()) {
        return islands.numbered();
    }
    for (const Triangle& t : mesh.triangles) {
        islands.join(t[0], t[1]);
        islands.join(t[0], t[2]);
    }
    DisjointSets parts = islands;
    DisjointSets points(mesh.positions.size());
    const auto exact = [&](const Side& a, const Side& b) {
        return mesh.positions[a.ends[0]] == mesh.positions[b.ends[0]] &&
               mesh.positions[a.ends[1]] == mesh.positions[b.ends[1]];
    };
    for (const auto& seam : seams) {
        if (seam.size() == 2 && exact(seam[0], seam[1])) {
            parts.join(seam[0].ends[0], seam[1].ends[0]);
        }
    }
    const std::vector<Vec3> plain = vertex_normals(mesh.positions, mesh.triangles);
    const auto shaded_as_one = [&](VertexId a, VertexId b) {
        const auto alike = [](Vec3 u, Vec3 v) { return distance(u, v) < same_normal; };
        // Normals that were only worked out from the triangles say nothing.
        return mesh.normals.empty() || alike(mesh.normals[a], mesh.normals[b]) ||
               (alike(mesh.normals[a], plain[a]) && alike(mesh.normals[b], plain[b]));
    };
    // Only along an edge: two sheets of one part may touch at a point, and are not joined there.
    const auto join_first = [&](const std::vector<Side>& seam, const Side& side, const auto& fits) {
        const Side& mate = *std::find_if(seam.begin(), seam.end(), fits);
        points.join(side.ends[0], mate.ends[0]);
        points.join(side.ends[1], mate.ends[1]);
    };
    for (const auto& seam : seams) {
        for (const Side& side : seam) {
            join_first(seam, side, [&](const Side& other) {
                return exact(other, side) && parts.find(other.ends[0]) == parts.find(side.ends[0]);
            });
            join_first(seam, side, [&](const Side& other) {
                return &other == &side || (islands.find(other.ends[0]) == islands.find(side.ends[0]) &&
                                           shaded_as_one(other.ends[0], side.ends[0]) &&
                                           shaded_as_one(other.ends[1], side.ends[1]));
            });
        }
    }
    return points.numbered();
}

/// In order of their corners, lowest first.
std::vector<Triangle> distinct_triangles(const Mesh& mesh, std::span<const PointId> point_of) {
    const auto welded = [&](std::size_t index) {
        const Triangle& t = mesh.triangles[index];
        return Triangle{point_of[t[0]], point_of[t[1]], point_of[t[2]]};
    };
    const IndexLists by_lowest = IndexLists::gathered(point_of.size(), [&](const auto& add) {
        for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
            if (const auto [a, b, c] = welded(index); a != b && b != c && c != a) {
                add(std::min({a, b, c}), index);
            }
        }
    });
    constexpr std::size_t job_points = 4096;
    constexpr Triangle repeat{};
    std::vector<Triangle> triangles(by_lowest.start(by_lowest.size()));
    for_each_range(by_lowest.size(), job_points, [&](std::size_t first, std::size_t last) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
        for (auto lowest = static_cast<PointId>(first); lowest < last; ++lowest) {
            keys.clear();
            for (const std::uint32_t index : by_lowest[lowest]) {
                const auto [a, b, c] = welded(index);
                const PointId highest = std::max({a, b, c});
                keys.emplace_back(std::uint64_t{a ^ b ^ c ^ lowest ^ highest} << 32U | highest, index);
            }
            std::ranges::sort(keys);
            for (std::size_t at = 0; at < keys.size(); ++at) {
                triangles[by_lowest.start(lowest) + at] =
                    at == 0 || keys[at].first != keys[at - 1].first ? welded(keys[at].second) : repeat;
            }
        }
    });
    std::erase_if(triangles, [](const Triangle& t) { return t[0] == t[1]; });
    return triangles;
}

std::vector<std::uint32_t> parts_of_points(const Welding& welding) {
    DisjointSets parts(welding.points.size());
    for (const Triangle& t : welding.triangles) {
        parts.join(t[0], t[1]);
        parts.join(t[0], t[2]);
    }
    return parts.numbered();
}

IndexLists neighbours_of(const Surface& surface) {
    // Each ring is first made where there is room for two neighbours from each triangle.
    std::vector<PointId> rings(std::size_t{2} * surface.fans.start(surface.size()));
    std::vector<std::uint32_t> starts(surface.size() + 1);
    const auto room = [&](PointId point) {
        return rings.data() + std::size_t{2} * surface.fans.start(point);
    };
    for_each_item(surface.size(), [&](PointId point) {
        PointId* end = room(point);
        for (const std::uint32_t index : surface.fans[point]) {
            end = std::ranges::copy(others_of(surface.triangles[index], point), end).out;
        }
        std::sort(room(point), end);
        starts[point + 1] = static_cast<std::uint32_t>(std::unique(room(point), end) - room(point));
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<PointId> entries(starts.back());
    for_each_item(surface.size(), [&](PointId point) {
        std::copy_n(room(point), starts[point + 1] - starts[point], entries.data() + starts[point]);
    });
    return {std::move(starts), std::move(entries)};
}

void measure_points(Surface& surface) {
    surface.normals = vertex_normals(surface.points, surface.triangles);
    surface.areas.resize(surface.size());
    for (const Triangle& t : surface.triangles) {
        const auto& p = surface.points;
        const float third = length(cross(p[t[1]] - p[t[0]], p[t[2]] - p[t[0]])) / 6;
        for (const PointId corner : t) {
            surface.areas[corner] += third;
        }
    }
}

/// All but the parts.
Welding closed_up(const Mesh& mesh) {
    Welding welding{close_seams(mesh, bounds_of(mesh.positions).diagonal() * copy_rounding_share)};
    for (VertexId vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (welding.point_of[vertex] == welding.points.size()) {
            welding.points.push_back(mesh.positions[vertex]);
        }
    }
    welding.triangles = distinct_triangles(mesh, welding.point_of);
    return welding;
}

} // namespace

Welding weld_points(const Mesh& mesh) {
    Welding welding = closed_up(mesh);
    welding.part = parts_of_points(welding);
    return welding;
}

Surface weld(const Mesh& mesh) {
    Surface surface{closed_up(mesh)};
    side_by_side(
        [&] {
            surface.fans = fans_of(surface.triangles, surface.size());
            surface.neighbours = neighbours_of(surface);
        },
        [&] {
            surface.extent = bounds_of(mesh.positions).diagonal();
            surface.copies = IndexLists::inverse_of(surface.point_of, surface.size());
            surface.part = parts_of_points(surface);
            measure_points(surface);
        });
    return surface;
}

} // namespace weightroom
