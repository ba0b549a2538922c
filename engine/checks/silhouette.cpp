#include "engine/checks/silhouette.h"

#include <algorithm>

namespace weightroom {
namespace {

/// The corners are in cells. A cell is filled when its centre is inside.
void fill_shadow(Silhouette& shadow, const std::array<Vec3, 3>& corners) {
    const auto first_from = [](float from) { return std::max(static_cast<int>(std::ceil(from - 0.5F)), 0); };
    const auto last_to = [](float to) {
        return std::min(static_cast<int>(std::floor(to - 0.5F)), Silhouette::cells - 1);
    };
    const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (int row = first_from(low); row <= last_to(high); ++row) {
        const float level = static_cast<float>(row) + 0.5F;
        float left = Silhouette::cells;
        float right = 0;
        for (std::size_t at = 0; at < 3; ++at) {
            const Vec3 a = corners[at];
            const Vec3 b = corners[(at + 1) % 3];
            if ((a.y < level) != (b.y < level)) {
                const float crossing = std::lerp(a.x, b.x, (level - a.y) / (b.y - a.y));
                left = std::min(left, crossing);
                right = std::max(right, crossing);
            }
        }
        for (int column = first_from(left); column <= last_to(right); ++column) {
            shadow.rows[static_cast<std::size_t>(row)].set(static_cast<std::size_t>(column));
        }
    }
}

} // namespace

bool Silhouette::has(int row, int column) const {
    return row >= 0 && row < cells && column >= 0 && column < cells &&
           rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
}

std::optional<std::array<int, 2>> Silhouette::span(int first_row, int last_row) const {
    std::optional<std::array<int, 2>> ends;
    for (int column = 0; column < cells; ++column) {
        for (int row = first_row; row <= last_row; ++row) {
            if (has(row, column)) {
                ends = {ends ? ends->front() : column, column};
            }
        }
    }
    return ends;
}

int Silhouette::runs(int row) const {
    const std::bitset<cells>& filled = rows[static_cast<std::size_t>(row)];
    return static_cast<int>((filled & ~(filled << 1U)).count());
}

float Silhouette::mirrored_share(int column) const {
    float filled = 0;
    float matched = 0;
    for (int row = 0; row < cells; ++row) {
        for (int at = 0; at < cells; ++at) {
            filled += static_cast<float>(has(row, at));
            matched += static_cast<float>(has(row, at) && has(row, 2 * column - at));
        }
    }
    return filled > 0 ? matched / filled : 0;
}

int Silhouette::mirror_column() const {
    int best = cells / 2;
    float most = mirrored_share(best);
    for (int column = cells / 3; column <= 2 * cells / 3; ++column) {
        if (const float share = mirrored_share(column); share > most) {
            most = share;
            best = column;
        }
    }
    return best;
}

Silhouette silhouette_of(std::span<const Vec3> points, std::span<const Triangle> triangles, Vec3 across,
                         Vec3 up) {
    const auto flat = [&](PointId point) {
        return Vec3{dot(points[point], across), dot(points[point], up), 0};
    };
    Bounds box{flat(triangles.front()[0]), flat(triangles.front()[0])};
    for (const Triangle& triangle : triangles) {
        box = box.with(flat(triangle[0])).with(flat(triangle[1])).with(flat(triangle[2]));
    }
    Silhouette shadow{.width = box.high.x - box.low.x, .height = box.high.y - box.low.y};
    if (!std::isnormal(shadow.width) || !std::isnormal(shadow.height)) {
        return shadow;
    }
    const auto in_cells = [&](PointId point) {
        const Vec3 place = flat(point) - box.low;
        return Vec3{place.x / shadow.width, place.y / shadow.height, 0} * Silhouette::cells;
    };
    for (const Triangle& triangle : triangles) {
        fill_shadow(shadow, {in_cells(triangle[0]), in_cells(triangle[1]), in_cells(triangle[2])});
    }
    return shadow;
}

} // namespace weightroom
