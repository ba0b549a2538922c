// A joint's weight falls with the length of the shortest path from its bones that stays inside the body. A
// path runs from voxel to voxel, and may end along the skin, which reaches whatever is thinner than a voxel.
// Where the straight line stays inside, that is the path, with no staircase in it.

#include <limits>

#include "engine/bind/columns.h"
#include "engine/bind/paths.h"
#include "engine/bind/pieces.h"
#include "engine/bind/voxels.h"
#include "engine/rig/bone_table.h"

namespace weightroom {
namespace {

/// Taken off every weight, so that a joint's reach ends without a step.
constexpr float trimmed_reach = 0.01F;
/// How many steps under a point its voxel may lie. The first one or two have the skin through them.
constexpr int deepest_voxel = 4;

/// Weight is (shortest path ÷ this joint's path) to a power.
struct PathFalloff {
    float power;
    float longest_ratio = std::pow(trimmed_reach, -1 / power);

    /// The power doubles every half of the setting: 3, 6, 12.
    explicit PathFalloff(float setting) : power(3 * std::pow(4.0F, std::clamp(setting, 0.0F, 1.0F))) {}
    float weight(float shortest, float path) const {
        return (path > shortest ? std::pow(shortest / path, power) : 1) - trimmed_reach;
    }
};

/// Whether the straight way from a point sets off under the skin and never comes out of any part.
bool stays_inside(const Surface& surface, const Sightlines& lines, PointId point, Vec3 target) {
    const Vec3 line = target - surface.points[point];
    const bool alone = lines.facing().closed.size() == 1;
    return lines.clear(point, target) &&
           (alone || !lines.tree().blocks(surface.points[point], line, [&](std::uint32_t index) {
               const auto [a, b, c] = lines.facing().triangles[index];
               const std::vector<Vec3>& at = surface.points;
               return surface.part[a] != surface.part[point] &&
                      dot(line, cross(at[b] - at[a], at[c] - at[a])) > 0;
           }));
}

/// The nodes are the points, and then the voxels. No arc leads from a point back into the voxels: where two
/// limbs are pressed into each other, that would be a way from one to the other.
class Ways {
public:
    Ways(const Surface& surface, const Sightlines& lines, const Voxels& voxels, const TaskPart& stage)
        : surface_(surface), voxels_(voxels), places_(surface.points) {
        std::vector<std::optional<VoxelId>> under(surface.size());
        for_each_index(surface.size(), stage, [&](PointId point) {
            for (int depth = 1; depth <= deepest_voxel && !under[point]; ++depth) {
                const Vec3 place = surface.points[point] - lines.facing().normals[point] *
                                                               (static_cast<float>(depth) * voxels.step());
                const auto voxel = voxels.at(place);
                under[point] = voxel && stays_inside(surface, lines, point, place) ? voxel : std::nullopt;
            }
        });
        for (PointId point = 0; point < surface.size(); ++point) {
            if (const auto voxel = under[point]) {
                exits_.emplace_back(*voxel, point);
            }
        }
        std::ranges::sort(exits_);
        for (VoxelId voxel = 0; voxel < voxels.size(); ++voxel) {
            places_.push_back(voxels.centre(voxel));
        }
    }

    std::size_t size() const { return places_.size(); }

    template <class Step>
    void operator()(std::uint32_t node, const Step& step) const {
        const auto go = [&](std::uint32_t next) { step(next, distance(places_[node], places_[next])); };
        if (node < surface_.size()) {
            std::ranges::for_each(surface_.neighbours[node], go);
            return;
        }
        const VoxelId voxel = node - surface_.size();
        for (const VoxelId next : voxels_.touching(voxel)) {
            go(surface_.size() + next);
        }
        for (auto exit = std::ranges::lower_bound(exits_, std::pair(voxel, PointId{0}));
             exit != exits_.end() && exit->first == voxel; ++exit) {
            go(exit->second);
        }
    }

    /// Adds the voxels that the joint's bones pass through.
    void start_from(const Joint& joint, std::vector<Reached>& starts) const {
        constexpr float most_samples = 4 * VoxelSettings::most_resolution;
        for (const Vec3 tip : joint.tips) {
            const float samples =
                std::ceil(std::min(2 * distance(joint.head, tip) / voxels_.step(), most_samples));
            for (int sample = 0; sample < static_cast<int>(samples); ++sample) {
                if (const auto voxel =
                        voxels_.at(lerp(joint.head, tip, (static_cast<float>(sample) + 0.5F) / samples))) {
                    const Vec3 centre = voxels_.centre(*voxel);
                    starts.emplace_back(distance(centre, nearest_on_bones(joint, centre)),
                                        surface_.size() + *voxel);
                }
            }
        }
    }

private:
    const Surface& surface_;
    const Voxels& voxels_;
    std::vector<Vec3> places_;
    std::vector<std::pair<VoxelId, PointId>> exits_;
};

/// The bones that a point has a straight way to, and that are near enough to matter.
Homes straight_ways(PointId point, const BindInput& input, const BoneTable& bones, const Sightlines& lines,
                    const PathFalloff& falloff) {
    const Vec3 place = input.surface.points[point];
    Homes ways;
    const float farthest = falloff.longest_ratio * input.territory.homes[point].front().distance;
    std::vector<float> distances;
    bones.measure(place, distances);
    for (std::size_t slot = 0; slot < distances.size(); ++slot) {
        const JointId joint = bones.joints()[slot];
        if (distances[slot] <= farthest &&
            stays_inside(input.surface, lines, point, nearest_on_bones(input.skeleton[joint], place))) {
            ways.push_back({joint, distances[slot], true});
        }
    }
    return ways;
}

/// For each joint, where its paths start. No path leads into a part that has no bone inside, so its points
/// start from their nearest bones.
std::vector<std::vector<Reached>> find_starts(const BindInput& input, const Sightlines& lines,
                                              const Ways& ways, const PathFalloff& falloff,
                                              const TaskPart& stage) {
    const Surface& surface = input.surface;
    const BoneTable bones(input.skeleton);
    std::vector<Homes> straight(surface.size());
    for_each_index(surface.size(), stage, [&](PointId point) {
        straight[point] = straight_ways(point, input, bones, lines, falloff);
    });
    const std::vector<bool> blind =
        blind_parts(surface, [&](PointId point) { return !straight[point].empty(); });
    std::vector<std::vector<Reached>> starts(input.skeleton.size());
    for (PointId point = 0; point < surface.size(); ++point) {
        for (const Home& way : blind[surface.part[point]] ? input.territory.homes[point] : straight[point]) {
            starts[way.joint].emplace_back(way.distance, point);
        }
    }
    for (JointId joint = 0; joint < input.skeleton.size(); ++joint) {
        if (input.skeleton[joint].deforms) {
            ways.start_from(input.skeleton[joint], starts[joint]);
        }
    }
    return starts;
}

/// For each node, the longest path that can still end in a weight. A path never makes up ground on the
/// shortest, so what a node may allow is the most that any skin beyond it allows.
std::vector<float> longest_useful(const Ways& ways, std::span<const float> shortest,
                                  std::span<const std::uint32_t> nearest_first, const PathFalloff& falloff) {
    std::vector<float> slack(ways.size());
    std::vector<float> longest(ways.size());
    for (std::size_t left = nearest_first.size(); left-- > 0;) {
        const std::uint32_t node = nearest_first[left];
        float most = (falloff.longest_ratio - 1) * shortest[node];
        ways(node, [&](std::uint32_t next, float length) {
            most = std::max(most, slack[next] - (shortest[node] + length - shortest[next]));
        });
        slack[node] = most;
        longest[node] = shortest[node] + slack[node];
    }
    return longest;
}

} // namespace

Weights bind_voxel(const BindInput& input, Task& task) {
    const Surface& surface = input.surface;
    const VoxelSettings& settings = input.settings.voxel;
    const PathFalloff falloff(settings.falloff);
    const Sightlines lines(surface);
    const Voxels voxels(
        surface, lines,
        std::clamp(settings.resolution, VoxelSettings::least_resolution, VoxelSettings::most_resolution),
        {task, 0.4F, 0.65F});
    const Ways ways(surface, lines, voxels, {task, 0.65F, 0.67F});
    const auto starts = find_starts(input, lines, ways, falloff, {task, 0.67F, 0.72F});
    const auto until_cancelled = [&](std::uint32_t node, const auto& step) {
        constexpr std::uint32_t between_looks = 4096;
        if (node % between_looks == 0) {
            task.report(task.share());
        }
        ways(node, step);
    };

    std::vector<Reached> all_starts;
    for (const auto& of_joint : starts) {
        all_starts.insert(all_starts.end(), of_joint.begin(), of_joint.end());
    }
    std::vector<float> shortest(ways.size(), std::numeric_limits<float>::max());
    const std::vector<std::uint32_t> nearest_first = spread_paths(shortest, all_starts, until_cancelled);
    const std::vector<float> longest = longest_useful(ways, shortest, nearest_first, falloff);

    const auto solve = [&](JointId joint) {
        Column column;
        std::vector<float> paths = longest;
        for (const std::uint32_t node : spread_paths(paths, starts[joint], until_cancelled)) {
            if (const float weight = node < surface.size() ? falloff.weight(shortest[node], paths[node]) : 0;
                weight > 0) {
                column.push_back({node, weight});
            }
        }
        return column;
    };
    Weights weights = solve_each_joint(starts.size(), solve, home_anchors(surface, input.territory).targets,
                                       {task, 0.78F, 1});
    stiffen_specks(weights, input);
    return weights;
}

} // namespace weightroom
