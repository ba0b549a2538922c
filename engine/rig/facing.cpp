#include "engine/rig/facing.h"

#include <algorithm>

namespace weightroom {
namespace {

/// A sheet whose triangles' normals add up to less than this share of its area wraps around something, as a
/// sleeve does. Then its volume says which side is out.
constexpr float wrapping_share = 0.3F;

Vec3 doubled_area(const Surface& surface, const Triangle& t) {
    return cross(surface.points[t[1]] - surface.points[t[0]], surface.points[t[2]] - surface.points[t[0]]);
}

bool runs_from(const Triangle& t, PointId a, PointId b) {
    return (t[0] == a && t[1] == b) || (t[1] == a && t[2] == b) || (t[2] == a && t[0] == b);
}

/// Triangles that meet two to an edge, and so can be wound alike.
using Sheet = std::vector<std::uint32_t>;

/// Winds each sheet's triangles as its first is wound, and measures the rim on the way.
std::vector<Sheet> wind_alike(const Surface& surface, Facing& facing) {
    std::vector<std::vector<std::uint32_t>> around(surface.size());
    for (std::uint32_t index = 0; index < facing.triangles.size(); ++index) {
        for (const PointId corner : facing.triangles[index]) {
            around[corner].push_back(index);
        }
    }
    std::vector<Sheet> sheets;
    std::vector<bool> placed(facing.triangles.size());
    std::vector<std::uint32_t> both;
    const auto cross_edge = [&](std::uint32_t index, PointId a, PointId b) {
        both.clear();
        std::set_intersection(around[a].begin(), around[a].end(), around[b].begin(), around[b].end(),
                              std::back_inserter(both));
        const std::uint32_t other = both.front() == index ? both.back() : both.front();
        if (both.size() == 1) {
            const float half = distance(surface.points[a], surface.points[b]) / 2;
            facing.rim[a] += half;
            facing.rim[b] += half;
        } else if (both.size() == 2 && !placed[other]) {
            placed[other] = true;
            sheets.back().push_back(other);
            if (runs_from(facing.triangles[other], a, b)) {
                std::swap(facing.triangles[other][1], facing.triangles[other][2]);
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
                cross_edge(index, t[corner], t[(corner + 1) % 3]);
            }
        }
    }
    return sheets;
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
        as_filed += t == surface.triangles[index] ? length(normal) : 0;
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
    const bool inside_out = file_is_inside_out(surface);
    for (const Sheet& sheet : wind_alike(surface, facing)) {
        if (faces_inward(sheet, surface, facing, inside_out)) {
            for (const std::uint32_t index : sheet) {
                std::swap(facing.triangles[index][1], facing.triangles[index][2]);
            }
        }
    }
    // By angle, so that a normal does not depend on how the quads around it were split.
    for (const Triangle& t : facing.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 u = normalized(surface.points[t[(corner + 1) % 3]] - surface.points[t[corner]]);
            const Vec3 v = normalized(surface.points[t[(corner + 2) % 3]] - surface.points[t[corner]]);
            facing.normals[t[corner]] += normalized(cross(u, v)) * std::atan2(length(cross(u, v)), dot(u, v));
        }
    }
    std::transform(facing.normals.begin(), facing.normals.end(), facing.normals.begin(), normalized);
    facing.closed = closed_parts(surface, facing.rim);
    return facing;
}

} // namespace weightroom
