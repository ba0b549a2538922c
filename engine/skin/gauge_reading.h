#pragma once

// A gauge measures how far apart two sets of weights put one place of the skin in a pose: the length of
// Σ share × (where the joint takes the place − the place). Every fault that a pose shows is read with these.
// A site is a point of the skin, and reads the most of its gauges. The CPU and CUDA both run this code, with
// one pose to a lane.

#include <cstddef>
#include <cstdint>

#include "engine/math.h"

namespace weightroom {

struct alignas(8) GaugeTerm {
    std::uint32_t joint = 0;
    float share = 0;
};

struct alignas(16) Gauge {
    Vec3 place;
    std::uint32_t terms_end = 0; ///< They begin where those of the gauge before end.
};

struct alignas(16) GaugeSite {
    /// The way that the skin faces, where skin that is pushed into the body counts for less. Otherwise zero.
    Vec3 facing;
    std::uint32_t gauges_end = 0;
};

/// Over some sites, in one pose.
struct GaugeReading {
    float most = 0;
    float total = 0;
    bool operator==(const GaugeReading&) const = default;
};

WR_HOST_DEVICE inline GaugeReading merged(GaugeReading a, GaugeReading b) {
    return {b.most > a.most ? b.most : a.most, a.total + b.total};
}

/// Sites are read in batches of this many, and the batches merged in order, so that no total depends on who
/// read which.
inline constexpr std::uint32_t batch_sites = 64;

/// The numbers in a joint's matrix.
inline constexpr std::size_t matrix_cells = 12;

/// Poses go in groups of this many.
inline constexpr std::uint32_t group_poses = 16;

/// Gauges and poses, in the memory of whatever reads them.
struct SweepView {
    const GaugeSite* sites = nullptr;
    std::uint32_t site_count = 0;
    const Gauge* gauges = nullptr;
    const GaugeTerm* terms = nullptr;
    /// By group, joint, cell and pose in the group: each matrix by rows, less the identity.
    const float* cells = nullptr;
    std::uint32_t joints = 0;

    WR_HOST_DEVICE std::uint32_t batches() const { return (site_count + batch_sites - 1) / batch_sites; }
};

/// Raises `most` to what the gauge reads, in each of `Width` poses. `cells` are those of the first.
template <std::size_t Width>
WR_HOST_DEVICE void read_gauge(const SweepView& view, std::uint32_t index, Vec3 facing, const float* cells,
                               float (&most)[Width]) {
    const Gauge gauge = view.gauges[index];
    const Vec3 p = gauge.place;
    float x[Width] = {};
    float y[Width] = {};
    float z[Width] = {};
    for (std::uint32_t at = index == 0 ? 0 : view.gauges[index - 1].terms_end; at < gauge.terms_end; ++at) {
        const GaugeTerm term = view.terms[at];
        const float* matrix = cells + term.joint * matrix_cells * group_poses;
        for (std::size_t pose = 0; pose < Width; ++pose) {
            const auto along = [&](std::size_t row) {
                const float* cell = matrix + row * 4 * group_poses + pose;
                constexpr std::size_t step = group_poses;
                return (cell[0] * p.x + cell[step] * p.y) + (cell[2 * step] * p.z + cell[3 * step]);
            };
            x[pose] += term.share * along(0);
            y[pose] += term.share * along(1);
            z[pose] += term.share * along(2);
        }
    }
    // Skin that is pushed straight in is mostly hidden by the skin around it, and counts a quarter.
    const float sideways = dot(facing, facing) > 0 ? 0.75F : 1;
    for (std::size_t pose = 0; pose < Width; ++pose) {
        const Vec3 shift{x[pose], y[pose], z[pose]};
        const float whole = length(shift);
        const float on_show = sideways * whole + 0.5F * dot(shift, facing);
        const float reading = on_show < whole ? on_show : whole;
        most[pose] = reading > most[pose] ? reading : most[pose];
    }
}

/// Reads one batch in `Width` poses of one group, from `first_pose` on.
template <std::size_t Width>
WR_HOST_DEVICE void read_batch(const SweepView& view, std::uint32_t batch, std::uint32_t first_pose,
                               GaugeReading* readings) {
    const float* cells = view.cells +
                         std::size_t{first_pose / group_poses} * view.joints * matrix_cells * group_poses +
                         first_pose % group_poses;
    GaugeReading found[Width];
    for (std::uint32_t site = batch * batch_sites; site < (batch + 1) * batch_sites && site < view.site_count;
         ++site) {
        const GaugeSite here = view.sites[site];
        float most[Width] = {};
        for (std::uint32_t gauge = site == 0 ? 0 : view.sites[site - 1].gauges_end; gauge < here.gauges_end;
             ++gauge) {
            read_gauge(view, gauge, here.facing, cells, most);
        }
        for (std::size_t pose = 0; pose < Width; ++pose) {
            found[pose] = merged(found[pose], {most[pose], most[pose]});
        }
    }
    for (std::size_t pose = 0; pose < Width; ++pose) {
        readings[pose] = found[pose];
    }
}

} // namespace weightroom
