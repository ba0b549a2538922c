#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/ids.h"
#include "engine/math.h"

namespace weightroom {

/// Finds the places of a fixed set that are near to any other, quickly and from any thread.
class PlaceIndex {
public:
    /// `places` is not empty, and outlives this.
    explicit PlaceIndex(std::span<const Vec3> places);
    ~PlaceIndex();
    PlaceIndex(const PlaceIndex&) = delete;
    PlaceIndex& operator=(const PlaceIndex&) = delete;

    std::uint32_t nearest(Vec3 target) const;
    /// The first of them in a tie.
    std::optional<std::uint32_t> nearest_within(Vec3 target, float radius) const;
    /// In order of index.
    std::vector<std::uint32_t> within(Vec3 target, float radius) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace weightroom
