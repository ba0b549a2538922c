#include "engine/rig/bone_table.h"

#include <algorithm>
#include <bit>

namespace weightroom {
namespace {

constexpr std::size_t group_bones = BoneTable::Group::Numbers().size();

WR_VECTORIZED void measure_groups(std::span<const BoneTable::Group> groups, Vec3 place,
                                  float* __restrict distances) {
    for (const auto& [from, along, squared] : groups) {
        for (std::size_t lane = 0; lane < group_bones; ++lane) {
            const Vec3 start{from[0][lane], from[1][lane], from[2][lane]};
            const Vec3 bone{along[0][lane], along[1][lane], along[2][lane]};
            distances[lane] =
                distance(place, start + bone * saturated(dot(place - start, bone) / squared[lane]));
        }
        distances += group_bones;
    }
}

} // namespace

BoneTable::BoneTable(const Skeleton& skeleton) {
    for (JointId id = 0; id < skeleton.size(); ++id) {
        if (const Joint& joint = skeleton[id]; joint.deforms) {
            add(joint.head, joint.tips.empty() ? joint.head : joint.tips.front(), joints_.size());
            joints_.push_back(id);
        }
    }
    for (std::uint32_t owner = 0; owner < joints_.size(); ++owner) {
        const Joint& joint = skeleton[joints_[owner]];
        for (std::size_t tip = 1; tip < joint.tips.size(); ++tip) {
            add(joint.head, joint.tips[tip], joints_.size() + other_owners_.size());
            other_owners_.push_back(owner);
        }
    }
}

void BoneTable::add(Vec3 from, Vec3 to, std::size_t slot) {
    groups_.resize(slot / group_bones + 1);
    Group& group = groups_.back();
    const std::size_t lane = slot % group_bones;
    const Vec3 along = to - from;
    group.from[0][lane] = from.x;
    group.from[1][lane] = from.y;
    group.from[2][lane] = from.z;
    group.along[0][lane] = along.x;
    group.along[1][lane] = along.y;
    group.along[2][lane] = along.z;
    group.squared[lane] = dot(along, along);
}

void BoneTable::measure(Vec3 place, std::vector<float>& distances) const {
    distances.resize(groups_.size() * group_bones);
    measure_groups(groups_, place, distances.data());
    for (std::size_t other = 0; other < other_owners_.size(); ++other) {
        float& least = distances[other_owners_[other]];
        least = std::min(least, distances[joints_.size() + other]);
    }
    distances.resize(joints_.size());
}

std::size_t place_of_least(std::span<const float> distances) {
    // Such floats are in the order of their bits, so each is compared along with its place, with no branch.
    std::uint64_t least = ~std::uint64_t{0};
    for (std::size_t place = 0; place < distances.size(); ++place) {
        least = std::min(least, std::uint64_t{std::bit_cast<std::uint32_t>(distances[place])} << 32U | place);
    }
    return static_cast<std::uint32_t>(least);
}

} // namespace weightroom
