#include "engine/bind/voxels.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace weightroom {
namespace {

constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// In steps. A triangle this near to a cube counts as through it, so that rounding leaves no gap in the skin.
constexpr float margin = 0.01F;

/// Whether a triangle meets the cube around the origin, by the separating axis theorem.
bool meets_cube(const std::array<Vec3, 3>& corners, float half) {
    const auto separates = [&](Vec3 axis) {
        const auto [low, high] =
            std::minmax({dot(corners[0], axis), dot(corners[1], axis), dot(corners[2], axis)});
        const float reach = (half + margin) * (std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z));
        return low > reach || high < -reach;
    };
    if (std::ranges::any_of(axes, separates) ||
        separates(cross(corners[1] - corners[0], corners[2] - corners[0]))) {
        return false;
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 edge = corners[(corner + 1) % 3] - corners[corner];
        if (std::ranges::any_of(axes, [&](Vec3 axis) { return separates(cross(axis, edge)); })) {
            return false;
        }
    }
    return true;
}

/// The paper's vote: an axis says "inside" when the back of a triangle shows in either direction along it,
/// and two axes carry the vote. So a hole or a stray sheet misleads only one.
bool is_inside(const TriangleTree& tree, Vec3 place, float step) {
    const auto sees_a_back = [&](Vec3 line) {
        const auto crossing = tree.first_crossing(place, line * step);
        return crossing && crossing->from_behind;
    };
    const auto says_inside = [&](Vec3 axis) { return sees_a_back(axis) || sees_a_back(-axis); };
    const bool first = says_inside(axes[0]);
    return first == says_inside(axes[2]) ? first : says_inside(axes[1]);
}

} // namespace

Voxels::Cube Voxels::Cube::octant(std::uint32_t index) const {
    const auto offset = [&](std::uint32_t bit) { return (index & bit) != 0 ? half / 2 : -half / 2; };
    return {centre + Vec3{offset(1), offset(2), offset(4)}, half / 2};
}

/// Splits every cell that the skin passes through, and lists the empty ones.
struct Voxels::Builder {
    struct Job {
        std::uint32_t cell = 0;
        Cube cube;
        std::vector<std::uint32_t> triangles;
    };

    Voxels& voxels;
    const Surface& surface;
    std::vector<Vec3> points; ///< In steps.
    std::vector<Job> jobs;

    void split(const Job& job) {
        const auto first = static_cast<std::uint32_t>(voxels.cells_.size());
        voxels.cells_[job.cell].children = first;
        voxels.cells_.resize(first + 8);
        for (std::uint32_t index = 0; index < 8; ++index) {
            Job inner{first + index, job.cube.octant(index)};
            const auto passes_through = [&](std::uint32_t triangle) {
                const Triangle& t = surface.triangles[triangle];
                const Vec3 centre = inner.cube.centre;
                return meets_cube({points[t[0]] - centre, points[t[1]] - centre, points[t[2]] - centre},
                                  inner.cube.half);
            };
            if (inner.cube.half >= 1) {
                std::ranges::copy_if(job.triangles, std::back_inserter(inner.triangles), passes_through);
            } else if (std::ranges::any_of(job.triangles, passes_through)) {
                continue;
            }
            if (inner.triangles.empty()) {
                voxels.cells_[inner.cell].voxel = voxels.size();
                voxels.cubes_.push_back(inner.cube);
            } else {
                jobs.push_back(std::move(inner));
            }
        }
    }

    void run(const TaskPart& stage) {
        jobs.push_back({0, voxels.root_, std::vector<std::uint32_t>(surface.triangles.size())});
        std::iota(jobs.back().triangles.begin(), jobs.back().triangles.end(), 0U);
        // The skin passes through about this many cells that get split.
        const double area = std::accumulate(surface.areas.begin(), surface.areas.end(), 0.0);
        const auto expected = static_cast<std::size_t>(area / voxels.step_ / voxels.step_ / 2) + 1;
        for (std::size_t done = 0; !jobs.empty(); ++done) {
            stage.report(std::min(done, expected), expected);
            const Job job = std::move(jobs.back());
            jobs.pop_back();
            split(job);
        }
    }
};

Voxels::Voxels(const Surface& surface, const Sightlines& lines, int resolution, const TaskPart& stage)
    : cells_(1) {
    const Bounds bounds = bounds_of(surface.points);
    const Vec3 span = bounds.high - bounds.low;
    const float longest = std::max({span.x, span.y, span.z});
    origin_ = bounds.centre();
    step_ = longest > 0 ? longest / static_cast<float>(resolution) : 1;
    root_.half = static_cast<float>(std::bit_ceil(static_cast<unsigned>(resolution))) / 2;

    Builder builder{*this, surface};
    for (const Vec3 point : surface.points) {
        builder.points.push_back((point - origin_) / step_);
    }
    builder.run(stage.part(0, 0.3F));
    keep_inside(lines.tree(), stage.part(0.3F, 0.7F));
    link(stage.part(0.7F, 1));
}

std::optional<VoxelId> Voxels::find(Vec3 place, float least_half) const {
    if (std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) >= root_.half) {
        return std::nullopt;
    }
    Cube cube = root_;
    Cell cell = cells_.front();
    while (cell.children != none && cube.half > least_half) {
        const std::uint32_t index = (place.x > cube.centre.x ? 1U : 0U) |
                                    (place.y > cube.centre.y ? 2U : 0U) | (place.z > cube.centre.z ? 4U : 0U);
        cube = cube.octant(index);
        cell = cells_[cell.children + index];
    }
    return cell.voxel == none ? std::nullopt : std::optional(cell.voxel);
}

void Voxels::keep_inside(const TriangleTree& tree, const TaskPart& stage) {
    std::vector<VoxelId> kept(size());
    for_each_index(size(), stage,
                   [&](VoxelId voxel) { kept[voxel] = is_inside(tree, centre(voxel), step_) ? 0 : none; });
    VoxelId count = 0;
    for (VoxelId voxel = 0; voxel < size(); ++voxel) {
        if (kept[voxel] != none) {
            cubes_[count] = cubes_[voxel];
            kept[voxel] = count++;
        }
    }
    cubes_.resize(count);
    cubes_.shrink_to_fit();
    for (Cell& cell : cells_) {
        cell.voxel = cell.voxel == none ? none : kept[cell.voxel];
    }
}

void Voxels::link(const TaskPart& stage) {
    // Each pair is found once: from the smaller voxel, or from the earlier of two that are alike.
    std::vector<std::vector<VoxelId>> found(size());
    for_each_index(size(), stage, [&](VoxelId voxel) {
        const auto [centre, half] = cubes_[voxel];
        for (const float x : {-2 * half, 0.0F, 2 * half}) {
            for (const float y : {-2 * half, 0.0F, 2 * half}) {
                for (const float z : {-2 * half, 0.0F, 2 * half}) {
                    const auto other = find(centre + Vec3{x, y, z}, half);
                    if (other && (*other > voxel || cubes_[*other].half > half) &&
                        std::ranges::find(found[voxel], *other) == found[voxel].end()) {
                        found[voxel].push_back(*other);
                    }
                }
            }
        }
    });
    first_link_.assign(size() + 1, 0);
    for (VoxelId voxel = 0; voxel < size(); ++voxel) {
        for (const VoxelId other : found[voxel]) {
            ++first_link_[voxel];
            ++first_link_[other];
        }
    }
    std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
    links_.resize(first_link_.back());
    for (VoxelId voxel = 0; voxel < size(); ++voxel) {
        for (const VoxelId other : found[voxel]) {
            links_[--first_link_[voxel]] = other;
            links_[--first_link_[other]] = voxel;
        }
    }
}

} // namespace weightroom
