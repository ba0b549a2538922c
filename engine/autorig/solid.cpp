#include "engine/autorig/solid.h"

#include <algorithm>

#include "engine/autorig/cells.h"

namespace weightroom::autorig {

Lump lump_of(std::span<const Vec3> places) {
    if (places.empty()) {
        return {};
    }
    // Summed from one of them, so that a model far from the origin loses no digits.
    Vec3 sum;
    for (const Vec3 place : places) {
        sum += place - places.front();
    }
    return {places.size(), places.front() + sum / static_cast<float>(places.size()), bounds_of(places)};
}

Solid::Solid(const Surface& surface, const Bounds& box, float middle_x, float step, float bridged,
             Hollows hollows)
    : step_(step), middle_x_(middle_x) {
    Cells cells = cells_inside(surface, box, middle_x, step);
    if (hollows == Hollows::filled) {
        fill_hollows(cells);
    }
    join_pieces(cells, static_cast<int>(bridged / step));
    origin_ = cells.origin;
    counts_ = cells.counts;
    cubes_.assign(cells.full.size(), none);
    const auto [along_x, along_y, along_z] = cells.strides();
    const auto offset = [step](std::ptrdiff_t x, std::ptrdiff_t y, std::ptrdiff_t z) {
        return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)} * step;
    };
    for (std::ptrdiff_t cell = 0; cell < std::ssize(cubes_); ++cell) {
        if (cells[cell] != 0) {
            cubes_[static_cast<std::size_t>(cell)] = size();
            cells_.push_back(cell);
            places_.push_back(origin_ + offset(cell % along_z, cell / along_y, cell % along_y / along_z));
        }
    }
    for (const std::ptrdiff_t y : {-1, 0, 1}) {
        for (const std::ptrdiff_t z : {-1, 0, 1}) {
            for (const std::ptrdiff_t x : {-1, 0, 1}) {
                strides_.push_back({x * along_x + y * along_y + z * along_z, length(offset(x, y, z))});
            }
        }
    }
    std::erase_if(strides_, [](const Stride& stride) { return stride.cells == 0; });
}

std::optional<CubeId> Solid::at(Vec3 place) const {
    const Vec3 steps = (place - origin_) / step_;
    const std::array<std::ptrdiff_t, 3> at{std::lround(steps.x), std::lround(steps.y), std::lround(steps.z)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (at[axis] < 0 || at[axis] >= counts_[axis]) {
            return std::nullopt;
        }
    }
    const CubeId cube = cubes_[static_cast<std::size_t>((at[1] * counts_[2] + at[2]) * counts_[0] + at[0])];
    return cube == none ? std::nullopt : std::optional(cube);
}

std::ranges::iota_view<CubeId, CubeId> Solid::layer(float y) const {
    const auto first_of = [&](std::ptrdiff_t level) {
        return static_cast<CubeId>(std::ranges::lower_bound(cells_, level * counts_[0] * counts_[2]) -
                                   cells_.begin());
    };
    const std::ptrdiff_t level = std::lround((y - origin_.y) / step_);
    return {first_of(level), first_of(level + 1)};
}

std::vector<Vec3> Solid::take_piece(CubeId seed, CubeId first, std::vector<bool>& taken) const {
    std::vector<Vec3> piece;
    std::vector<CubeId> waiting{seed};
    taken[seed - first] = true;
    while (!waiting.empty()) {
        const CubeId cube = waiting.back();
        waiting.pop_back();
        piece.push_back(places_[cube]);
        for (const std::ptrdiff_t stride : std::array<std::ptrdiff_t, 4>{1, -1, counts_[0], -counts_[0]}) {
            const CubeId other = cubes_[static_cast<std::size_t>(cells_[cube] + stride)];
            if (other != none && !taken[other - first]) {
                taken[other - first] = true;
                waiting.push_back(other);
            }
        }
    }
    return piece;
}

Lump Solid::slice(Vec3 near, float side) const {
    const auto cubes = layer(near.y);
    std::vector<bool> taken(cubes.size());
    std::optional<CubeId> seed;
    for (const CubeId cube : cubes) {
        if (side != 0 && (places_[cube].x - middle_x_) * side < step_ / 2) {
            taken[cube - cubes.front()] = true;
        } else if (!seed || distance(places_[cube], near) < distance(places_[*seed], near)) {
            seed = cube;
        }
    }
    return seed ? lump_of(take_piece(*seed, cubes.front(), taken)) : Lump{0, near, {near, near}};
}

} // namespace weightroom::autorig
