#include "engine/nearest.h"

#include <algorithm>
#include <array>
#include <nanoflann.hpp>

namespace weightroom {
namespace {

std::array<float, 3> coordinates(Vec3 place) {
    return {place.x, place.y, place.z};
}

/// The places, under the names that nanoflann asks for.
struct Cloud {
    std::span<const Vec3> places;

    std::size_t kdtree_get_point_count() const { return places.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return coordinates(places[index])[axis];
    }
    template <typename Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

/// Takes the results of a search by radius, which nanoflann's own type for that does differently in each
/// version.
struct Gatherer {
    float squared_radius = 0;
    std::vector<std::uint32_t> found;

    static bool full() { return true; }
    float worstDist() const { return squared_radius; }
    bool addPoint(float /*squared_distance*/, std::uint32_t index) {
        found.push_back(index);
        return true;
    }
    void sort() { std::sort(found.begin(), found.end()); }
};

/// The same, for the nearest alone. The search goes on to look at those that tie with it.
struct Closer {
    float squared_distance = 0;
    std::optional<std::uint32_t> found;
    float bound = std::nextafter(squared_distance, INFINITY);

    static bool full() { return true; }
    float worstDist() const { return bound; }
    bool addPoint(float squared, std::uint32_t index) {
        if (squared < squared_distance || (squared == squared_distance && index < found.value_or(~0U))) {
            *this = {squared, index};
        }
        return true;
    }
    static void sort() {}
};

} // namespace

struct PlaceIndex::Tree {
    explicit Tree(std::span<const Vec3> places) : cloud{places}, index(3, cloud) {}

    Cloud cloud;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3, std::uint32_t>
        index;
};

PlaceIndex::PlaceIndex(std::span<const Vec3> places) : tree_(std::make_unique<Tree>(places)) {}

PlaceIndex::~PlaceIndex() = default;

std::uint32_t PlaceIndex::nearest(Vec3 target) const {
    std::uint32_t index = 0;
    float squared_distance = 0;
    tree_->index.knnSearch(coordinates(target).data(), 1, &index, &squared_distance);
    return index;
}

std::optional<std::uint32_t> PlaceIndex::nearest_within(Vec3 target, float radius) const {
    Closer closer{radius * radius};
    tree_->index.findNeighbors(closer, coordinates(target).data(), {});
    return closer.found;
}

std::vector<std::uint32_t> PlaceIndex::within(Vec3 target, float radius) const {
    // The search leaves out what is exactly at the radius.
    Gatherer gatherer{std::nextafter(radius * radius, INFINITY)};
    tree_->index.findNeighbors(gatherer, coordinates(target).data(), {});
    gatherer.sort();
    return std::move(gatherer.found);
}

} // namespace weightroom
