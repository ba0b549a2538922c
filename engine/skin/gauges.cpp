#include "engine/skin/gauges.h"

#include <array>

namespace weightroom {
namespace {

/// `readings` has room for every pose of every group.
WR_VECTORIZED void read_batch_in_groups(const SweepView& view, std::uint32_t batch, std::uint32_t groups,
                                        GaugeReading* readings) {
    for (std::uint32_t pose = 0; pose < groups * group_poses; pose += group_poses) {
        read_batch<group_poses>(view, batch, pose, readings + pose);
    }
}

} // namespace

void Gauges::add_site(Vec3 facing) {
    sites_.push_back({facing, static_cast<std::uint32_t>(gauges_.size())});
}

void Gauges::add(Vec3 place, const Influences& from, const Influences& to, float scale) {
    const float from_sum = weight_sum(from);
    const float to_sum = weight_sum(to);
    const std::size_t had = terms_.size();
    const Influence* a = from.begin();
    const Influence* b = to.begin();
    while (a != from.end() || b != to.end()) {
        const JointId joint = b == to.end() || (a != from.end() && a->joint < b->joint) ? a->joint : b->joint;
        const float lost = a != from.end() && a->joint == joint ? (a++)->weight / from_sum : 0;
        const float gained = b != to.end() && b->joint == joint ? (b++)->weight / to_sum : 0;
        if (gained != lost) {
            terms_.push_back({joint, (gained - lost) * scale});
        }
    }
    if (terms_.size() > had) {
        gauges_.push_back({place, static_cast<std::uint32_t>(terms_.size())});
        ++sites_.back().gauges_end;
    }
}

void PoseTable::add(std::span<const Affine> matrices) {
    const std::uint32_t pose = poses_++;
    const std::size_t group_cells = joints_ * matrix_cells * group_poses;
    cells_.resize(groups() * group_cells);
    std::size_t at = pose / group_poses * group_cells + pose % group_poses;
    for (const Affine& m : matrices.first(joints_)) {
        for (const float cell : {m.x.x - 1, m.y.x, m.z.x, m.origin.x, m.x.y, m.y.y - 1, m.z.y, m.origin.y,
                                 m.x.z, m.y.z, m.z.z - 1, m.origin.z}) {
            cells_[at] = cell;
            at += group_poses;
        }
    }
}

SweepView view_of(const Gauges& gauges, const PoseTable& poses) {
    return {.sites = gauges.sites().data(),
            .site_count = static_cast<std::uint32_t>(gauges.sites().size()),
            .gauges = gauges.gauges().data(),
            .terms = gauges.terms().data(),
            .cells = poses.cells().data(),
            .joints = poses.joints()};
}

std::vector<GaugeReading> sweep_on_host(const Gauges& gauges, const PoseTable& poses, RangeRunner run) {
    constexpr std::size_t job_batches = 8;
    const SweepView view = view_of(gauges, poses);
    const std::size_t width = std::size_t{poses.groups()} * group_poses;
    std::vector<GaugeReading> by_batch(view.batches() * width);
    run(view.batches(), job_batches, [&](std::size_t first, std::size_t last) {
        for (std::size_t batch = first; batch < last; ++batch) {
            read_batch_in_groups(view, static_cast<std::uint32_t>(batch), poses.groups(),
                                 by_batch.data() + batch * width);
        }
    });
    std::vector<GaugeReading> readings(poses.size());
    for (std::size_t batch = 0; batch < view.batches(); ++batch) {
        for (std::size_t pose = 0; pose < readings.size(); ++pose) {
            readings[pose] = merged(readings[pose], by_batch[batch * width + pose]);
        }
    }
    return readings;
}

} // namespace weightroom
