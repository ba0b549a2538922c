#include "engine/triangle_boxes.h"

#include <algorithm>

#include "engine/morton.h"

namespace weightroom {
namespace {

std::vector<TriangleBoxes::Entry> entries_in_order(std::span<const Vec3> positions,
                                                   std::span<const Triangle> triangles) {
    std::vector<Vec3> centres(triangles.size());
    std::ranges::transform(triangles, centres.begin(), [&](const Triangle& t) {
        return (positions[t[0]] + positions[t[1]] + positions[t[2]]) / 3;
    });
    std::vector<TriangleBoxes::Entry> entries;
    entries.reserve(triangles.size());
    for (const std::uint32_t index : order_by_nearness(centres)) {
        entries.push_back({triangles[index], index});
    }
    return entries;
}

/// By the ball around the box, which has room for the overlap that `first_hit` allows.
bool may_meet(const Ray& ray, const Bounds& box) {
    constexpr float roomy_half = 0.51F;
    constexpr float rounding = 1e-6F; // Of the way to the box.
    const Vec3 to_centre = box.centre() - ray.origin;
    const Vec3 off = cross(to_centre, ray.direction);
    return length(off) <= roomy_half * box.diagonal() + rounding * length(to_centre);
}

} // namespace

TriangleBoxes::TriangleBoxes(std::span<const Vec3> positions, std::span<const Triangle> triangles)
    : entries_(std::make_shared<const std::vector<Entry>>(entries_in_order(positions, triangles))),
      boxes_((triangles.size() + heap_triangles - 1) / heap_triangles),
      groups_((boxes_.size() + group_heaps - 1) / group_heaps) {
    refit(positions);
}

template <typename Stale>
void TriangleBoxes::refit_group(std::size_t group, std::span<const Vec3> positions, const Stale& stale) {
    const std::size_t first = group * group_heaps;
    for (std::size_t at = first; at < std::min(first + group_heaps, heaps()); ++at) {
        if (stale(boxes_[at])) {
            const Vec3 start = positions[heap(at).front().corners[0]];
            Bounds box{start, start};
            for (const Entry& entry : heap(at)) {
                const auto [a, b, c] = entry.corners;
                box = box.with(positions[a]).with(positions[b]).with(positions[c]);
            }
            boxes_[at] = box;
        }
        groups_[group] = at == first ? boxes_[at] : groups_[group].with(boxes_[at].low).with(boxes_[at].high);
    }
}

void TriangleBoxes::refit(std::span<const Vec3> positions) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        refit_group(group, positions, [](const Bounds&) { return true; });
    }
}

void TriangleBoxes::refit(std::span<const Vec3> positions, std::span<const Vec3> left) {
    const Bounds around = bounds_of(left);
    const auto held_one = [&](const Bounds& box) {
        return box.meets(around) && std::ranges::any_of(left, [&](Vec3 place) {
                   return box.meets({place, place});
               });
    };
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (held_one(groups_[group])) {
            refit_group(group, positions, held_one);
        }
    }
}

std::span<const TriangleBoxes::Entry> TriangleBoxes::heap(std::size_t index) const {
    const auto rest = std::span(*entries_).subspan(index * heap_triangles);
    return rest.first(std::min(rest.size(), heap_triangles));
}

std::optional<Hit> TriangleBoxes::first_hit(std::span<const Vec3> positions, const Ray& ray) const {
    std::optional<Hit> first;
    std::uint32_t first_index = 0;
    search([&](const Bounds& box) { return may_meet(ray, box); },
           [&](const Entry& entry) {
               const auto hit = weightroom::first_hit(positions, std::span(&entry.corners, 1), ray);
               if (hit && (!first ||
                           std::pair(hit->distance, entry.index) < std::pair(first->distance, first_index))) {
                   first = hit;
                   first_index = entry.index;
               }
           });
    return first;
}

} // namespace weightroom
