#include "engine/diagnose/shape.h"

#include <algorithm>
#include <optional>

namespace weightroom {
namespace {

/// "Near the joint", in radii of its limb: beyond the ends of any sound blend.
constexpr float measured_radii = 2.5F;
/// Closer together than the edge loops of a fine mesh.
constexpr int slices_each_way = 15;
/// A slice whose ends miss each other by more than this share of the radius is open.
constexpr float open_share = 0.01F;

struct SlicePlane {
    Vec3 origin;
    Vec3 normal;
};

std::optional<float> girth_of(const Surface& surface, std::span<const Triangle> triangles, SlicePlane slice,
                              float radius, std::span<const Vec3> posed) {
    const auto height = [&](PointId point) {
        return dot(surface.points[point] - slice.origin, slice.normal);
    };
    const auto moved = [&](PointId point) { return posed[surface.copies[point].front()]; };
    Vec3 rest_area;
    Vec3 posed_area;
    Vec3 gap;
    for (const Triangle& triangle : triangles) {
        // Where its edges go up through the plane, and where they come down.
        std::array<Vec3, 2> rest{};
        std::array<Vec3, 2> now{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const PointId from = triangle[corner];
            const PointId to = triangle[(corner + 1) % 3];
            if ((height(from) < 0) != (height(to) < 0)) {
                const float share = height(from) / (height(from) - height(to));
                const std::size_t end = height(from) < 0 ? 0 : 1;
                rest[end] = lerp(surface.points[from], surface.points[to], share) - slice.origin;
                now[end] = lerp(moved(from), moved(to), share) - slice.origin;
            }
        }
        rest_area += cross(rest[0], rest[1]);
        posed_area += cross(now[0], now[1]);
        gap += rest[1] - rest[0];
    }
    if (length(gap) > open_share * radius || length(rest_area) == 0) {
        return std::nullopt;
    }
    return std::sqrt(length(posed_area) / length(rest_area));
}

} // namespace

float girth_kept(const Body& body, JointId joint, std::span<const Vec3> posed) {
    const JointId limb = body.skeleton[joint].parent.value_or(joint);
    const Vec3 head = body.skeleton[joint].head;
    const Vec3 along =
        normalized(limb == joint ? mean_tip(body.skeleton[joint]) - head : head - body.skeleton[limb].head);
    const float radius = body.territory.radii[limb];
    const std::vector<bool> carried = carried_by(body.skeleton, limb);
    std::vector<Triangle> triangles;
    std::ranges::copy_if(
        body.surface.triangles, std::back_inserter(triangles), [&](const Triangle& triangle) {
            return std::ranges::any_of(triangle, [&](PointId point) {
                return carried[body.territory.home(point)] &&
                       distance(body.surface.points[point], head) < 2 * measured_radii * radius;
            });
        });
    std::optional<float> least;
    for (int index = -slices_each_way; index <= slices_each_way; ++index) {
        const float away = measured_radii * radius * static_cast<float>(index) / slices_each_way;
        if (const auto girth =
                girth_of(body.surface, triangles, {head + along * away, along}, radius, posed)) {
            least = std::min(least.value_or(*girth), *girth);
        }
    }
    return least.value_or(1);
}

float bulge_at(const Body& body, JointId joint, std::span<const Affine> matrices,
               std::span<const Vec3> posed) {
    const JointId above = body.skeleton[joint].parent.value_or(joint);
    const Vec3 start = body.skeleton[above].head;
    const Vec3 head = body.skeleton[joint].head;
    const Vec3 end = mean_tip(body.skeleton[joint]);
    const std::array rest{start, head, end};
    const std::array now{transform_point(matrices[above], start), transform_point(matrices[joint], head),
                         transform_point(matrices[joint], end)};
    const auto from_bones = [](Vec3 place, const std::array<Vec3, 3>& bones) {
        return std::min(distance(place, nearest_on_segment(place, bones[0], bones[1])),
                        distance(place, nearest_on_segment(place, bones[1], bones[2])));
    };
    float most = 0;
    for (PointId point = 0; point < body.surface.size(); ++point) {
        const JointId home = body.territory.home(point);
        const Vec3 place = body.surface.points[point];
        if ((home == joint || home == above) && from_bones(place, rest) > 0 &&
            distance(place, head) < measured_radii * body.territory.radii[joint]) {
            const Vec3 moved = posed[body.surface.copies[point].front()];
            most = std::max(most, from_bones(moved, now) / from_bones(place, rest) - 1);
        }
    }
    return most;
}

std::vector<float> piece_stretches(const Surface& surface, std::span<const Vec3> posed) {
    const std::uint32_t parts = part_count(surface);
    std::vector<float> areas(parts);
    std::vector<float> lengths(parts);
    std::vector<float> changes(parts);
    for (PointId point = 0; point < surface.size(); ++point) {
        const std::uint32_t part = surface.part[point];
        areas[part] += surface.areas[point];
        for (const PointId other : surface.neighbours[point]) {
            const float was = distance(surface.points[point], surface.points[other]);
            const float now =
                distance(posed[surface.copies[point].front()], posed[surface.copies[other].front()]);
            lengths[part] += was;
            changes[part] += std::abs(now - was);
        }
    }
    const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(areas) - areas.begin());
    std::vector<float> stretches;
    for (std::uint32_t part = 0; part < parts; ++part) {
        if (part != largest && lengths[part] > 0) {
            stretches.push_back(changes[part] / lengths[part]);
        }
    }
    return stretches;
}

} // namespace weightroom
