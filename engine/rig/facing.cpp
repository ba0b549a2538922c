#include "engine/rig/facing.h"

#include <algorithm>

#include "engine/parallel.h"

namespace weightroom {
namespace {

/// A sheet whose triangles' normals add up to less than this share of its area wraps around something, as a
/// sleeve does. Then its volume says which side is out.
constexpr float wrapping_share = 0.3F;

inline Vec3 doubled_area(const Surface& surface, const Triangle& t) {
    return cross(surface.points[t[1]] - surface.points[t[0]], surface.points[t[2]] - surface.points[t[0]]);
}

bool runs_from(const Triangle& t, PointId a, PointId b) {
    return (t[0] == a && t[1] == b) || (t[1] == a && t[2] == b) || (t[2] == a && t[0] == b);
}

/// Triangles that meet two to an edge, and so can be wound alike.
using Sheet = std::vector<std::uint32_t>;

void turn_over(Facing& facing, std::uint32_t index) {
    std::swap(facing.triangles[index][1], facing.triangles[index][2]);
    std::swap(facing.across[index][0], facing.across[index][2]);
}

std::vector<std::array<std::uint32_t, 3>> triangles_across(const Surface& surface) {
    std::vector<std::array<std::uint32_t, 3>> across(surface.triangles.size());
    for_each_item(across.size(), [&](std::uint32_t index) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            PointId a = surface.triangles[index][corner];
            PointId b = surface.triangles[index][(corner + 1) % 3];
            if (surface.fans[b].size() < surface.fans[a].size()) {
                std::swap(a, b);
            }
            std::uint32_t met = 0;
            std::uint32_t sum = 0;
            for (const std::uint32_t other : surface.fans[a]) {
                const Triangle& t = surface.triangles[other];
                const auto has = static_cast<std::uint32_t>(t[0] == b) +
                                 static_cast<std::uint32_t>(t[1] == b) +
                                 static_cast<std::uint32_t>(t[2] == b);
                met += has;
                sum += has * other;
            }
            across[index][corner] = met == 1   ? Facing::open_edge
                                    : met == 2 ? sum - index
                                               : Facing::crowded_edge;
        }
    });
    return across;
}

/// Winds each sheet's triangles as its first is wound, and measures the rim on the way.
std::vector<Sheet> wind_alike(const Surface& surface, Facing& facing) {
    facing.across = triangles_across(surface);
    std::vector<Sheet> sheets;
    std::vector<bool> placed(facing.triangles.size());
    const auto cross_edge = [&](std::uint32_t other, PointId a, PointId b) {
        if (other == Facing::open_edge) {
            const float half = distance(surface.points[a], surface.points[b]) / 2;
            facing.rim[a] += half;
            facing.rim[b] += half;
        } else if (other != Facing::crowded_edge && !placed[other]) {
            placed[other] = true;
            sheets.back().push_back(other);
            if (runs_from(facing.triangles[other], a, b)) {
                turn_over(facing, other);
            }
        }
    };
    for (std::uint32_t seed = 0; seed < placed.size(); ++seed) {
        if (placed[seed]) {
            continue;
        }
        placed[seed] = true;
        sheets.push_back({seed});
        std::size_t next = 0;
        while (next < sheets.back().size()) { // The sheet grows as it is walked.
            const std::uint32_t index = sheets.back()[next++];
            const Triangle t = facing.triangles[index];
            for (std::size_t corner = 0; corner < 3; ++corner) {
                cross_edge(facing.across[index][corner], t[corner], t[(corner + 1) % 3]);
            }
        }
    }
    return sheets;
}

/// atan2 for a sine above 0, to 0.00002 and several times as fast: Abramowitz and Stegun, section 4.4.
float angle_of(float sine, float cosine) {
    // The tangent of the angle's distance from 45°, or from 135°, lies between -1 and 1.
    const float x = (sine - std::abs(cosine)) / (sine + std::abs(cosine));
    const float xx = x * x;
    const float acute =
        pi / 4 +
        x * (0.9998660F + xx * (-0.3302995F + xx * (0.1801410F + xx * (-0.0851330F + xx * 0.0208351F))));
    return pi / 2 - std::copysign(pi / 2 - acute, cosine);
}

/// By angle, so that it does not depend on how the quads around the point were split.
Vec3 outward_normal(const Surface& surface, const Facing& facing, PointId point) {
    const float scale = 1 / surface.extent;
    Vec3 sum;
    for (const std::uint32_t index : surface.fans[point]) {
        const auto [b, c] = others_of(facing.triangles[index], point);
        const Vec3 u = (surface.points[b] - surface.points[point]) * scale;
        const Vec3 v = (surface.points[c] - surface.points[point]) * scale;
        if (const float sine = length(cross(u, v)); sine > 0) {
            sum += cross(u, v) * (angle_of(sine, dot(u, v)) / sine);
        }
    }
    return normalized(sum);
}

Vec3 middle_of(const Surface& surface, const Triangle& t) {
    return (surface.points[t[0]] + surface.points[t[1]] + surface.points[t[2]]) / 3;
}

bool file_is_inside_out(const Surface& surface) {
    const Vec3 centre = bounds_of(surface.points).centre();
    double volume = 0;
    for (const Triangle& t : surface.triangles) {
        volume += dot(middle_of(surface, t) - centre, doubled_area(surface, t));
    }
    return volume < 0;
}

bool faces_inward(const Sheet& sheet, const Surface& surface, const Facing& facing, bool inside_out) {
    const Vec3 origin = middle_of(surface, facing.triangles[sheet.front()]);
    Vec3 sum;
    Vec3 moment;
    float area = 0;
    float as_filed = 0;
    float volume = 0;
    for (const std::uint32_t index : sheet) {
        const Triangle& t = facing.triangles[index];
        const Vec3 normal = doubled_area(surface, t);
        sum += normal;
        area += length(normal);
        moment += (middle_of(surface, t) - origin) * length(normal);
        as_filed += t[1] == surface.triangles[index][1] ? length(normal) : 0;
        volume += dot(middle_of(surface, t) - origin, normal);
    }
    if (length(sum) < wrapping_share * area) {
        return volume < dot(moment / area, sum);
    }
    return (as_filed < area / 2) != inside_out;
}

std::vector<bool> closed_parts(const Surface& surface, std::span<const float> rim) {
    // The square of the rim's length is under this many times the area. A bowl scores 6.
    constexpr double closed_ratio = 3;
    std::vector<double> rims(part_count(surface));
    std::vector<double> areas(rims.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        rims[surface.part[point]] += rim[point];
        areas[surface.part[point]] += surface.areas[point];
    }
    std::vector<bool> closed(rims.size());
    for (std::size_t part = 0; part < rims.size(); ++part) {
        closed[part] = rims[part] * rims[part] < closed_ratio * areas[part];
    }
    return closed;
}

} // namespace

Facing find_facing(const Surface& surface) {
    Facing facing{surface.triangles, std::vector<Vec3>(surface.size()), std::vector<float>(surface.size())};
    bool inside_out = false;
    std::vector<Sheet> sheets;
    side_by_side([&] { sheets = wind_alike(surface, facing); },
                 [&] { inside_out = file_is_inside_out(surface); });
    for (const Sheet& sheet : sheets) {
        if (faces_inward(sheet, surface, facing, inside_out)) {
            for (const std::uint32_t index : sheet) {
                turn_over(facing, index);
            }
        }
    }
    for_each_item(surface.size(),
                  [&](PointId point) { facing.normals[point] = outward_normal(surface, facing, point); });
    facing.closed = closed_parts(surface, facing.rim);
    return facing;
}

} // namespace weightroom
