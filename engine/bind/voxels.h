#pragma once

// A voxel here is a cube that lies wholly inside the body, with no triangle through it. They are the leaves
// of an octree: as small as the resolution allows by the skin, and larger deep inside, so that their number
// grows with the skin's area and not with its volume. Two voxels that touch have no skin between them.

#include "engine/bind/task_part.h"
#include "engine/rig/sightlines.h"

namespace weightroom {

using VoxelId = std::uint32_t;

class Voxels {
public:
    /// `resolution` is how many of the smallest voxels span the model's longest side.
    Voxels(const Surface& surface, const Sightlines& lines, int resolution, const TaskPart& stage);

    VoxelId size() const { return static_cast<VoxelId>(cubes_.size()); }
    /// The side of the smallest.
    float step() const { return step_; }
    Vec3 centre(VoxelId voxel) const { return origin_ + cubes_[voxel].centre * step_; }
    std::optional<VoxelId> at(Vec3 place) const { return find((place - origin_) / step_, 0); }
    /// Those that share a face, an edge or a corner with it.
    std::span<const VoxelId> touching(VoxelId voxel) const {
        return std::span(links_).subspan(first_link_[voxel], first_link_[voxel + 1] - first_link_[voxel]);
    }

private:
    static constexpr std::uint32_t none = ~0U;

    /// In steps from the origin.
    struct Cube {
        Vec3 centre;
        float half = 0;

        Cube octant(std::uint32_t index) const;
    };
    struct Cell {
        std::uint32_t children = none; ///< The first of eight.
        VoxelId voxel = none;
    };
    struct Builder;

    /// The voxel at a place given in steps, unless it is smaller than `least_half`.
    std::optional<VoxelId> find(Vec3 place, float least_half) const;
    void keep_inside(const TriangleTree& tree, const TaskPart& stage);
    void link(const TaskPart& stage);

    Vec3 origin_;
    float step_ = 1;
    Cube root_;
    std::vector<Cell> cells_;
    std::vector<Cube> cubes_;
    std::vector<std::size_t> first_link_;
    std::vector<VoxelId> links_;
};

} // namespace weightroom
