#include "engine/rig/symmetry.h"

#include <algorithm>
#include <bit>

#include "engine/parallel.h"

namespace weightroom {
namespace {

/// How far from its mirrored place a twin may be, as a share of the model's size.
constexpr float point_tolerance = 3e-4F;

/// With fewer of its points paired than this, a shape is not exactly symmetric: they are coincidences.
constexpr float least_paired_share = 0.2F;

/// The surface's points by the cube of a grid that each is in, hashed.
class PointGrid {
public:
    PointGrid(const Surface& surface, float reach)
        : origin_(bounds_of(surface.points).low),
          reach_(reach),
          slots_(std::bit_ceil(surface.points.size() + 1)) {
        points_ = IndexLists::gathered(slots_, [&](const auto& add) {
            for (PointId point = 0; point < surface.size(); ++point) {
                add(slot_of(cube_of(surface.points[point])), point);
            }
        });
    }

    /// Visits every point within reach of the place, and some others.
    template <typename Visit>
    void around(Vec3 place, const Visit& visit) const {
        const Cube low = cube_of(place - Vec3{reach_, reach_, reach_});
        const Cube high = cube_of(place + Vec3{reach_, reach_, reach_});
        for (std::size_t x = low[0]; x <= high[0]; ++x) {
            for (std::size_t y = low[1]; y <= high[1]; ++y) {
                for (std::size_t z = low[2]; z <= high[2]; ++z) {
                    std::ranges::for_each(points_[slot_of({x, y, z})], visit);
                }
            }
        }
    }

private:
    using Cube = std::array<std::size_t, 3>;

    Cube cube_of(Vec3 place) const {
        constexpr float side_reaches = 6; // Most searches then look in one or two cubes.
        constexpr float most_cubes = 1 << 16;
        const Vec3 share = (place - origin_) / (side_reaches * most_cubes * reach_);
        const auto along = [](float part) {
            return static_cast<std::uint32_t>(saturated(part) * most_cubes);
        };
        return {along(share.x), along(share.y), along(share.z)};
    }
    std::size_t slot_of(const Cube& cube) const {
        return (cube[0] * 73856093 + cube[1] * 19349663 + cube[2]) & (slots_ - 1);
    }

    Vec3 origin_;
    float reach_;
    std::size_t slots_;
    IndexLists points_;
};

/// A twin is usually far nearer than the tolerance. On a mesh so fine that it has many points within that, a
/// search of this share of it comes first.
constexpr float close_share = 1.0F / 32;
constexpr PointId fine_mesh = 150'000;

struct PointGrids {
    explicit PointGrids(const Surface& surface) : whole(surface, point_tolerance * surface.extent) {
        if (surface.size() >= fine_mesh) {
            close.emplace(surface, close_share * point_tolerance * surface.extent);
        }
    }

    PointGrid whole;
    std::optional<PointGrid> close;
};

std::vector<std::optional<PointId>> pair_points(const Surface& surface, const PointGrids& grids,
                                                const Plane& plane) {
    // Small, so that normals only tell apart the points of touching parts that share a place.
    constexpr float normal_cost = 0.01F;
    const float tolerance = point_tolerance * surface.extent;
    std::vector<std::optional<PointId>> twin(surface.size());
    const auto search = [&](const PointGrid& grid, PointId point, float dearest) {
        const Vec3 place = plane.reflected(surface.points[point]);
        const Vec3 normal = plane.reflected_direction(surface.normals[point]);
        std::pair least(dearest, PointId{0});
        grid.around(place, [&](PointId other) {
            const float gap = distance(place, surface.points[other]) / tolerance;
            if (!(gap <= 1)) {
                return;
            }
            if (const std::pair cost(gap + normal_cost * distance(normal, surface.normals[other]), other);
                cost < least) {
                least = cost;
                twin[point] = other;
            }
        });
    };
    for_each_item(surface.size(), [&](PointId point) {
        if (grids.close) {
            search(*grids.close, point, close_share);
        }
        if (!twin[point]) {
            search(grids.whole, point, INFINITY);
        }
    });
    std::vector<std::optional<PointId>> mutual(surface.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        if (twin[point] && twin[*twin[point]] == point) {
            mutual[point] = twin[point];
        }
    }
    return mutual;
}

} // namespace

Influences Symmetry::reflected(const Influences& row) const {
    Influences result;
    for (const Influence& influence : row) {
        set_weight(result, joint_twin[influence.joint].value_or(influence.joint), influence.weight);
    }
    return result;
}

Symmetry find_symmetry(const Surface& surface, const Skeleton& skeleton) {
    const std::vector<Plane> usual = usual_planes(surface, skeleton);
    Symmetry best{usual.front(), false, std::vector<std::optional<PointId>>(surface.size()),
                  std::vector<std::optional<JointId>>(skeleton.size())};
    const PointGrids grids(surface);
    float best_share = 0;
    const auto consider = [&](const Plane& plane, float least_share) {
        std::vector<std::optional<PointId>> twins = pair_points(surface, grids, plane);
        const auto paired =
            std::count_if(twins.begin(), twins.end(), [](auto twin) { return twin.has_value(); });
        if (const float share = static_cast<float>(paired) / static_cast<float>(surface.size());
            share >= least_share && (!best.found || share > best_share)) {
            best_share = share;
            best = {plane, true, std::move(twins), pair_joints(skeleton, plane, surface.extent)};
        }
    };
    for (const Plane& plane : usual) {
        // No guess is better than a plane through the origin that pairs most of the points.
        const bool settled = best_share == 1 || (best_share > 0.5F && best.offset == 0);
        if (!settled && !defies_names(plane, skeleton)) {
            consider(plane, least_paired_share);
        }
    }
    if (const auto fitted = best.found ? std::nullopt : fit_mirror_plane(surface, skeleton)) {
        consider(*fitted, 0);
    }
    return best;
}

} // namespace weightroom
