#include "engine/diagnose/layers.h"

#include <algorithm>

#include "engine/nearest.h"
#include "engine/parallel.h"

namespace weightroom {
namespace {

/// Pieces lie on one another within this share of the model's size, or within an edge's length on a coarse
/// mesh.
constexpr float layer_share = 0.015F;

using Links = absl::InlinedVector<PointId, 4>;

/// Finds the nearest point of each piece. A large piece is searched by itself, since a fine mesh has
/// thousands of points within reach.
class PieceIndex {
public:
    explicit PieceIndex(const Surface& surface) : surface_(surface), groups_(1) {
        constexpr std::size_t large_piece = 256;
        const IndexLists pieces = IndexLists::inverse_of(surface.part, part_count(surface));
        for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
            Group& group = pieces[piece].size() >= large_piece ? groups_.emplace_back() : groups_.front();
            for (const PointId point : pieces[piece]) {
                group.points.push_back(point);
                group.places.push_back(surface.points[point]);
            }
        }
        for_each_range(groups_.size(), 1, [&](std::size_t first, std::size_t last) {
            for (Group& group : std::span(groups_).subspan(first, last - first)) {
                group.box = bounds_of(group.places);
                group.index = group.places.empty() ? nullptr : std::make_unique<PlaceIndex>(group.places);
            }
        });
    }

    /// One for each piece within reach, but for the point's own.
    Links nearest_of_others(PointId point, float reach) const {
        const Vec3 place = surface_.points[point];
        Links links;
        for (const Group& group : groups_) {
            if (!group.index || group.box.distance_to(place) > reach) {
                continue;
            }
            if (&group == &groups_.front()) {
                for (const std::uint32_t found : group.index->within(place, reach)) {
                    offer(links, point, group.points[found]);
                }
            } else if (surface_.part[group.points.front()] != surface_.part[point]) {
                if (const auto found = group.index->nearest_within(place, reach)) {
                    links.push_back(group.points[*found]);
                }
            }
        }
        return links;
    }

private:
    /// One large piece; or, in the first, all the small ones.
    struct Group {
        std::vector<PointId> points;
        std::vector<Vec3> places;
        Bounds box;
        std::unique_ptr<PlaceIndex> index;
    };

    void offer(Links& links, PointId point, PointId other) const {
        const auto gap_to = [&](PointId link) {
            return distance(surface_.points[point], surface_.points[link]);
        };
        PointId* known =
            std::ranges::find(links, surface_.part[other], [&](PointId link) { return surface_.part[link]; });
        if (known != links.end()) {
            *known = gap_to(other) < gap_to(*known) ? other : *known;
        } else if (surface_.part[other] != surface_.part[point]) {
            links.push_back(other);
        }
    }

    const Surface& surface_;
    std::vector<Group> groups_;
};

/// The nearest point of each other piece that lies on the same limb.
Links links_from(const Body& body, const Kinship& kinship, const PieceIndex& index, PointId point) {
    constexpr int same_limb_steps = 2;
    const Surface& surface = body.surface;
    const Vec3 place = surface.points[point];
    float reach = layer_share * surface.extent;
    for (const PointId next : surface.neighbours[point]) {
        reach = std::max(reach,
                         std::min(distance(place, surface.points[next]), 4 * layer_share * surface.extent));
    }
    Links links;
    std::ranges::copy_if(index.nearest_of_others(point, reach), std::back_inserter(links), [&](PointId link) {
        return kinship.steps(body.territory.home(point), body.territory.home(link)) <= same_limb_steps;
    });
    return links;
}

} // namespace

IndexLists layered_neighbours(const Body& body, const Kinship& kinship) {
    const Surface& surface = body.surface;
    if (part_count(surface) <= 1) {
        return surface.neighbours;
    }
    const PieceIndex index(surface);
    std::vector<Links> links(surface.size());
    for_each_item(surface.size(),
                  [&](PointId point) { links[point] = links_from(body, kinship, index, point); });
    return IndexLists::gathered(surface.size(), [&](const auto& add) {
        for (PointId point = 0; point < surface.size(); ++point) {
            for (const PointId next : surface.neighbours[point]) {
                add(point, next);
            }
            for (const PointId link : links[point]) {
                add(point, link);
                add(link, point);
            }
        }
    });
}

} // namespace weightroom
