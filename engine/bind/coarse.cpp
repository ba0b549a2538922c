#include "engine/bind/coarse.h"

#include "engine/bind/paths.h"

namespace weightroom {
namespace {

/// A cell reaches this share of the way to the bone under it.
constexpr float cell_share = 0.2F;
/// The steps between cells are evened out over this share of a cell's reach.
constexpr float evening_share = 0.7F;
/// What the evening spreads beyond the coarse weights' own end is fainter than this.
constexpr float faintest_spread = 1e-3F;

float cell_reach(const BindInput& input, PointId point) {
    return cell_share * input.depth_at(point);
}

/// Each point with the seed that is nearest along the skin.
struct SkinCells {
    std::vector<PointId> seeds;
    std::vector<std::uint32_t> cell_of;
};

SkinCells cells_of(const BindInput& input) {
    const Surface& surface = input.surface;
    SkinCells cells{{}, std::vector<std::uint32_t>(surface.size())};
    std::vector<float> reaches(surface.size(), 1);
    const auto along_skin = [&](PointId point, const auto& step) {
        for (const PointId next : surface.neighbours[point]) {
            step(next, distance(surface.points[point], surface.points[next]) / cell_reach(input, next));
        }
    };
    for (PointId seed = 0; seed < surface.size(); ++seed) {
        if (reaches[seed] < 1) {
            continue;
        }
        for (const PointId point : spread_paths(reaches, {{0, seed}}, along_skin)) {
            cells.cell_of[point] = static_cast<std::uint32_t>(cells.seeds.size());
        }
        cells.seeds.push_back(seed);
    }
    return cells;
}

/// A vertex for each cell, and a triangle wherever three meet.
Surface surface_of(const SkinCells& cells, const Surface& fine) {
    Mesh mesh;
    for (const PointId seed : cells.seeds) {
        mesh.positions.push_back(fine.points[seed]);
    }
    for (const auto [a, b, c] : fine.triangles) {
        mesh.triangles.push_back({cells.cell_of[a], cells.cell_of[b], cells.cell_of[c]});
    }
    Surface coarse = weld(mesh);
    coarse.extent = fine.extent;
    return coarse;
}

} // namespace

Weights bind_coarsely(const BindInput& input, Task& task, Weights (*bind)(const BindInput&, Task&)) {
    const Surface& surface = input.surface;
    const SkinCells cells = cells_of(input);
    const Surface coarse = surface_of(cells, surface);
    Territory territory{.radii = input.territory.radii};
    for (PointId point = 0; point < coarse.size(); ++point) {
        territory.homes.push_back(input.territory.homes[cells.seeds[coarse.copies[point].front()]]);
    }
    const Weights solved = bind({coarse, input.skeleton, territory, input.settings}, task);

    Anchors anchors{Weights(surface.size()), std::vector<double>(surface.size())};
    for (PointId point = 0; point < surface.size(); ++point) {
        anchors.targets[point] = solved[coarse.point_of[cells.cell_of[point]]];
        anchors.strength[point] = anchor_strength(surface, point, evening_share * cell_reach(input, point));
    }
    return diffuse(cotangent_links(surface), anchors, faintest_spread, {task, task.share(), 1});
}

} // namespace weightroom
