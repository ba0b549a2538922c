#pragma once

#include <array>
#include <span>

#include "engine/skeleton.h"

namespace weightroom {

/// The bones of the deforming joints, laid out so that a place is measured against them all at once.
class BoneTable {
public:
    explicit BoneTable(const Skeleton& skeleton);

    /// In order.
    std::span<const JointId> joints() const { return joints_; }
    /// Sets `distances` to those from the place to `nearest_on_bones` of each of `joints`.
    void measure(Vec3 place, std::vector<float>& distances) const;

    /// Sixteen bones, one to a lane.
    struct Group {
        using Numbers = std::array<float, 16>;
        std::array<Numbers, 3> from{};
        std::array<Numbers, 3> along{};
        Numbers squared{};
    };

private:
    void add(Vec3 from, Vec3 to, std::size_t slot);

    std::vector<JointId> joints_;
    std::vector<Group> groups_;               ///< The first bone of each joint, and then any others.
    std::vector<std::uint32_t> other_owners_; ///< For each of the others: its place in `joints_`.
};

/// The first of them in a tie. There is at least one distance, and none is negative.
std::size_t place_of_least(std::span<const float> distances);

} // namespace weightroom
