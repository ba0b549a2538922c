// The checks of how a mesh's triangles join up.

#include <fmt/core.h>

#include <algorithm>

#include "engine/checks/preflight_steps.h"
#include "engine/disjoint_sets.h"
#include "engine/rig/facing.h"
#include "engine/rig/triangle_tree.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Of the model's size: 3 cm on a person, which lets a plate or a prop stand off the skin.
constexpr float touching_share = 0.014F;

/// Whether the piece comes near to, passes through, or is buried in the triangles that count.
bool rests_on(const Surface& surface, const TriangleTree& tree, std::span<const PointId> piece,
              const TriangleTree::Filter& counts) {
    constexpr std::size_t most_tried = 256;
    for (std::size_t at = 0; at < piece.size(); at += piece.size() / most_tried + 1) {
        const Vec3 place = surface.points[piece[at]];
        const auto crosses = [&](PointId next) {
            return tree.blocks(place, surface.points[next] - place, counts);
        };
        if (tree.nearest(place, touching_share * surface.extent, counts) ||
            std::ranges::any_of(surface.neighbours[piece[at]], crosses)) {
            return true;
        }
    }
    constexpr std::array ways{Vec3{1, 0, 0},  Vec3{-1, 0, 0}, Vec3{0, 1, 0},
                              Vec3{0, -1, 0}, Vec3{0, 0, 1},  Vec3{0, 0, -1}};
    return std::ranges::all_of(ways, [&](Vec3 way) {
        return tree.blocks(surface.points[piece.front()], way * surface.extent, counts);
    });
}

/// For each part, whether a chain of parts that touch leads from it to the largest.
std::vector<bool> attached_parts(const Surface& surface, const IndexLists& pieces) {
    std::vector<float> areas(pieces.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        areas[surface.part[point]] += surface.areas[point];
    }
    std::vector<bool> attached(pieces.size());
    attached[static_cast<std::size_t>(std::ranges::max_element(areas) - areas.begin())] = true;
    const TriangleTree tree(surface.points, surface.triangles);
    const TriangleTree::Filter counts = [&](std::uint32_t triangle) -> bool {
        return attached[surface.part[surface.triangles[triangle][0]]];
    };
    for (bool grew = true; grew;) {
        grew = false;
        for (std::size_t part = 0; part < pieces.size(); ++part) {
            if (!attached[part] && rests_on(surface, tree, pieces[part], counts)) {
                attached[part] = grew = true;
            }
        }
    }
    return attached;
}

struct OddEdges {
    std::size_t count = 0;
    std::size_t groups = 0;      ///< Of edges that meet.
    std::vector<PointId> points; ///< At their ends, in order.
};

/// `kind` is one of the two that `Facing` has in place of a triangle.
OddEdges odd_edges(const Surface& surface, std::uint32_t kind) {
    const Facing facing = find_facing(surface);
    std::vector<std::pair<PointId, PointId>> edges;
    for (std::size_t index = 0; index < facing.triangles.size(); ++index) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            if (facing.across[index][corner] == kind) {
                edges.emplace_back(
                    std::minmax(facing.triangles[index][corner], facing.triangles[index][(corner + 1) % 3]));
            }
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    OddEdges odd{edges.size()};
    DisjointSets joined(surface.size());
    for (const auto& [a, b] : edges) {
        joined.join(a, b);
        odd.points.insert(odd.points.end(), {a, b});
    }
    make_distinct(odd.points);
    odd.groups = static_cast<std::size_t>(
        std::ranges::count_if(odd.points, [&](PointId point) { return joined.find(point) == point; }));
    return odd;
}

} // namespace

PreflightResult check_floating_parts(const PreflightSubject& subject) {
    const Surface& surface = subject.surface;
    const IndexLists pieces = IndexLists::inverse_of(surface.part, part_count(surface));
    if (pieces.size() == 1) {
        return {.detail = "It is one piece."};
    }
    const std::vector<bool> attached = attached_parts(surface, pieces);
    const auto floating = static_cast<std::size_t>(std::count(attached.begin(), attached.end(), false));
    if (floating == 0) {
        return {.detail = fmt::format("It is in {} pieces, and each lies on or in another.", pieces.size())};
    }
    std::vector<PointId> points;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (!attached[surface.part[point]]) {
            points.push_back(point);
        }
    }
    return {.state = CheckState::warns,
            .detail = fmt::format(
                "{} clear of the body. A bind can only guess which bone carries a floating piece. "
                "Delete it if it is a leftover, or else give it to one joint after binding.",
                counted(floating, "piece floats", "pieces float")),
            .vertices = vertices_of(surface, points)};
}

PreflightResult check_holes(const PreflightSubject& subject) {
    const OddEdges open = odd_edges(subject.surface, Facing::open_edge);
    if (open.count == 0) {
        return {.detail = "The skin is closed."};
    }
    return {.state = CheckState::warns,
            .detail = fmt::format(
                "The skin has {}, with {}. That is usual at a cuff or an eye. Elsewhere, close it in a "
                "modelling program: a bend can open it to view, and a bind can leak through it.",
                counted(open.groups, "hole", "holes"), counted(open.count, "open edge", "open edges")),
            .vertices = vertices_of(subject.surface, open.points)};
}

PreflightResult check_non_manifold(const PreflightSubject& subject) {
    const OddEdges crowded = odd_edges(subject.surface, Facing::crowded_edge);
    if (crowded.count == 0) {
        return {.detail = "No edge has more than two faces."};
    }
    return {.state = CheckState::warns,
            .detail = fmt::format(
                "{} three faces or more, so the skin has no clear inside there, and some programs' "
                "binds fail on that. Delete the inner or doubled faces in a modelling program.",
                counted(crowded.count, "edge has", "edges have")),
            .vertices = vertices_of(subject.surface, crowded.points)};
}

} // namespace weightroom
