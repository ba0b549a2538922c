#include "engine/bind/voxels.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace weightroom {
namespace {

constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// In steps. A triangle this near to a cube counts as through it, so that rounding leaves no gap in the skin.
constexpr float margin = 0.01F;

/// A triangle's shadows on every axis that could separate it from a cube.
class Shadows {
public:
    /// The corners are given from the middle of a cell.
    explicit Shadows(const std::array<Vec3, 3>& corners) {
        std::size_t count = 0;
        const auto cast = [&](Vec3 axis) {
            const float a = dot(corners[0], axis);
            const float b = dot(corners[1], axis);
            const float c = dot(corners[2], axis);
            shadows_[count++] = {axis, std::min({a, b, c}), std::max({a, b, c})};
        };
        cast(cross(corners[1] - corners[0], corners[2] - corners[0]));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 edge = corners[(corner + 1) % 3] - corners[corner];
            cast({0, -edge.z, edge.y});
            cast({edge.z, 0, -edge.x});
            cast({-edge.y, edge.x, 0});
        }
    }

    bool fall_on_cube(Vec3 centre, float half) const {
        return std::ranges::all_of(shadows_, [&](const Shadow& shadow) {
            const Vec3 axis = shadow.axis;
            const float reach = (half + margin) * (std::abs(axis.x) + std::abs(axis.y) + std::abs(axis.z));
            const float middle = dot(centre, axis);
            return shadow.low - middle <= reach && shadow.high - middle >= -reach;
        });
    }

private:
    struct Shadow {
        Vec3 axis;
        float low;
        float high;
    };

    std::array<Shadow, 10> shadows_;
};

Vec3 octant_offset(std::uint32_t index, float half) {
    const auto along = [&](std::uint32_t bit) { return (index & bit) != 0 ? half : -half; };
    return {along(1), along(2), along(4)};
}

/// A bit for each of the `wanted` octants of a cell that a triangle meets, by the separating axis theorem.
/// The corners are given from the cell's middle, and `half` is that of an octant's side.
std::uint32_t octants_met(const std::array<Vec3, 3>& corners, float half, std::uint32_t wanted) {
    const auto [low, high] = Bounds{corners[0], corners[0]}.with(corners[1]).with(corners[2]);
    const auto sides = [](float least, float most, std::uint32_t lower) {
        return (least <= margin ? lower : 0) | (most >= -margin ? ~lower : 0);
    };
    const std::uint32_t boxed =
        sides(low.x, high.x, 0x55) & sides(low.y, high.y, 0x33) & sides(low.z, high.z, 0x0F) & 0xFFU;
    if (std::has_single_bit(boxed) || (boxed & wanted) == 0) {
        return boxed & wanted; // It meets the cell, so it must meet the only octant that its box does.
    }
    const Shadows shadows(corners);
    std::uint32_t met = 0;
    for (std::uint32_t left = boxed & wanted; left != 0; left &= left - 1) {
        const auto index = static_cast<std::uint32_t>(std::countr_zero(left));
        met |= shadows.fall_on_cube(octant_offset(index, half), half) ? 1U << index : 0;
    }
    return met;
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
    return {centre + octant_offset(index, half / 2), half / 2};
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
        const bool smallest = job.cube.half < 2;
        std::array<std::vector<std::uint32_t>, 8> through;
        std::uint32_t crossed = 0;
        for (const std::uint32_t triangle : job.triangles) {
            const Triangle& t = surface.triangles[triangle];
            const Vec3 centre = job.cube.centre;
            const std::uint32_t met =
                octants_met({points[t[0]] - centre, points[t[1]] - centre, points[t[2]] - centre},
                            job.cube.half / 2, smallest ? ~crossed : ~0U);
            crossed |= met;
            for (std::uint32_t left = smallest ? 0 : met; left != 0; left &= left - 1) {
                through[static_cast<std::size_t>(std::countr_zero(left))].push_back(triangle);
            }
        }
        for (std::uint32_t index = 0; index < 8; ++index) {
            if ((crossed & 1U << index) == 0) {
                voxels.cells_[first + index].voxel = voxels.size();
                voxels.cubes_.push_back(job.cube.octant(index));
            } else if (!smallest) {
                jobs.push_back({first + index, job.cube.octant(index), std::move(through[index])});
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
    // Counted in steps from the root's corner, each bit of a coordinate chooses a half at one level.
    const auto steps = [&](float along) {
        return static_cast<std::uint32_t>(static_cast<int>(std::ceil(along) + root_.half) - 1);
    };
    const std::uint32_t x = steps(place.x);
    const std::uint32_t y = steps(place.y);
    const std::uint32_t z = steps(place.z);
    const auto least_bit = static_cast<std::uint32_t>(least_half);
    Cell cell = cells_.front();
    for (auto bit = static_cast<std::uint32_t>(root_.half); cell.children != none && bit > least_bit;
         bit /= 2) {
        cell = cells_[cell.children + ((x & bit) != 0 ? 1U : 0U) + ((y & bit) != 0 ? 2U : 0U) +
                      ((z & bit) != 0 ? 4U : 0U)];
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
    std::vector<absl::InlinedVector<VoxelId, 18>> found(size());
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
