#include "engine/rig/territory.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/rig/sightlines.h"

namespace weightroom {
namespace {

/// Bones this much farther than the nearest still tie with it. Two bones that meet at a joint are equally
/// near to a whole wedge of skin, and rounding must not choose between them.
constexpr float tie_ratio = 1.001F;

std::vector<Home> homes_of(PointId point, const Surface& surface, const Skeleton& skeleton,
                           const Sightlines& lines) {
    const Vec3 place = surface.points[point];
    std::vector<Home> bones;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].deforms) {
            bones.push_back({joint, distance(place, nearest_on_bones(skeleton[joint], place))});
        }
    }
    std::stable_sort(bones.begin(), bones.end(), [](Home a, Home b) { return a.distance < b.distance; });

    const auto nearest = [&](bool must_be_in_sight) {
        std::vector<Home> homes;
        for (const Home& bone : bones) {
            if (!homes.empty() && bone.distance > homes.front().distance * tie_ratio) {
                break;
            }
            if (!must_be_in_sight || lines.clear(point, nearest_on_bones(skeleton[bone.joint], place))) {
                homes.push_back({bone.joint, bone.distance, must_be_in_sight});
            }
        }
        return homes;
    };
    std::vector<Home> in_sight = nearest(true);
    return in_sight.empty() ? nearest(false) : in_sight;
}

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
    const Sightlines lines(surface);
    Territory territory;
    territory.homes.resize(surface.size());
    constexpr PointId batch = 8192;
    for (PointId first = 0; first < surface.size(); first += batch) {
        task.report(0.4F * static_cast<float>(first) / static_cast<float>(surface.size()));
        tbb::parallel_for(first, std::min(first + batch, surface.size()), [&](PointId point) {
            territory.homes[point] = homes_of(point, surface, skeleton, lines);
        });
    }
    territory.radii = limb_radii(surface, skeleton, territory);
    return territory;
}

} // namespace weightroom
