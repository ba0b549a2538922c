#include "engine/rig/territory.h"

#include <algorithm>
#include <bit>

#include "engine/error.h"
#include "engine/morton.h"
#include "engine/parallel.h"
#include "engine/rig/bone_table.h"
#include "engine/rig/sightlines.h"

namespace weightroom {
namespace {

/// Bones this much farther than the nearest still tie with it. Two bones that meet at a joint are equally
/// near to a whole wedge of skin, and rounding must not choose between them.
constexpr float tie_ratio = 1.001F;

/// Keeps its lists from one point to the next.
class HomeFinder {
public:
    HomeFinder(const Surface& surface, const Skeleton& skeleton, const BoneTable& table,
               const Sightlines& lines)
        : surface_(surface), skeleton_(skeleton), table_(table), lines_(lines), obstacles_(skeleton.size()) {}

    Homes homes_of(PointId point) {
        table_.measure(surface_.points[point], distances_);
        // Nearly always the nearest bone is in sight, and then the rest need not be put in order.
        const float least = distances_[place_of_least(distances_)];
        list_bones_within(least * tie_ratio);
        if (Homes homes = nearest(point, true); !homes.empty() && homes.front().distance == least) {
            return homes;
        }
        // Most of the others see no bone at all.
        for (std::size_t slot = 0; slot < distances_.size(); ++slot) {
            if (sees(point, table_.joints()[slot])) {
                list_bones_within(distances_[slot] * tie_ratio);
                return nearest(point, true);
            }
        }
        return nearest(point, false);
    }

private:
    bool sees(PointId point, JointId joint) {
        return lines_.clear(point, nearest_on_bones(skeleton_[joint], surface_.points[point]),
                            obstacles_[joint]);
    }

    void list_bones_within(float reach) {
        bones_.clear();
        for (std::size_t slot = 0; slot < distances_.size(); ++slot) {
            if (distances_[slot] <= reach || std::isnan(distances_[slot])) {
                bones_.push_back({table_.joints()[slot], distances_[slot]});
            }
        }
        std::ranges::sort(bones_, {}, [](const Home& bone) {
            return std::uint64_t{std::bit_cast<std::uint32_t>(bone.distance)} << 32U | bone.joint;
        });
    }

    Homes nearest(PointId point, bool must_be_in_sight) {
        Homes homes;
        for (const Home& bone : bones_) {
            if (!homes.empty() && bone.distance > homes.front().distance * tie_ratio) {
                break;
            }
            if (!must_be_in_sight || sees(point, bone.joint)) {
                homes.push_back({bone.joint, bone.distance, must_be_in_sight});
            }
        }
        return homes;
    }

    const Surface& surface_;
    const Skeleton& skeleton_;
    const BoneTable& table_;
    const Sightlines& lines_;
    std::vector<std::optional<std::uint32_t>> obstacles_; ///< For each joint.
    std::vector<float> distances_;
    std::vector<Home> bones_;
};

/// The area-weighted mean distance of the skin that sees each joint. A joint with none takes its distance
/// from the surface.
std::vector<float> limb_radii(const Surface& surface, const Skeleton& skeleton, const Territory& territory) {
    constexpr float thinnest = 1e-3F; // Of the model's size, so that no length is ever divided by zero.
    std::vector<double> total(skeleton.size());
    std::vector<double> area(skeleton.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        for (const Home& home : territory.homes[point]) {
            const float counted = home.in_sight ? surface.areas[point] : 0;
            total[home.joint] += home.distance * counted;
            area[home.joint] += counted;
        }
    }
    std::vector<float> radii(skeleton.size());
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        const Vec3 head = skeleton[joint].head;
        const float radius = area[joint] > 0
                                 ? static_cast<float>(total[joint] / area[joint])
                                 : distance(head, surface.points[nearest_position(surface.points, head)]);
        radii[joint] = std::max(radius, thinnest * surface.extent);
    }
    return radii;
}

} // namespace

Territory find_territory(const Surface& surface, const Skeleton& skeleton, Task& task) {
    if (std::none_of(skeleton.joints.begin(), skeleton.joints.end(),
                     [](const Joint& j) { return j.deforms; })) {
        throw InputError(
            "No joint of the skeleton deforms the skin, so there is nothing to bind to. Leave at "
            "least one joint in.");
    }
    Territory territory;
    std::optional<Sightlines> lines;
    std::vector<PointId> order; // One point's obstacles are then the next one's.
    side_by_side([&] { lines.emplace(surface); },
                 [&] {
                     order = order_by_nearness(surface.points);
                     territory.homes.resize(surface.size());
                 });
    const BoneTable table(skeleton);
    constexpr std::size_t job_points = 256;
    constexpr float reported_share = 0.4F; // The rest is left for the work that needs the territory.
    std::atomic<std::size_t> done = 0;
    for_each_range(surface.size(), job_points, [&](std::size_t first, std::size_t last) {
        HomeFinder finder(surface, skeleton, table, *lines);
        for (std::size_t at = first; at < last; ++at) {
            if (at % job_points == 0) {
                task.report(reported_share * static_cast<float>(done.fetch_add(job_points)) /
                            static_cast<float>(surface.size()));
            }
            territory.homes[order[at]] = finder.homes_of(order[at]);
        }
    });
    territory.radii = limb_radii(surface, skeleton, territory);
    return territory;
}

} // namespace weightroom
