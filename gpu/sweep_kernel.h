#pragma once

#include "engine/skin/gauge_reading.h"

namespace weightroom::gpu {

/// A joint's matrix in one pose, kept in registers. Neighbouring gauges mostly list the same joints, and
/// fetching the cells for each would take longer than using them.
struct HeldMatrix {
    std::uint32_t joint = ~0U;
    float cells[matrix_cells] = {};

    WR_HOST_DEVICE Vec3 moving(Vec3 place, std::uint32_t wanted, const float* pose_cells) {
        if (joint != wanted) {
            joint = wanted;
            for (std::size_t cell = 0; cell < matrix_cells; ++cell) {
                cells[cell] = pose_cells[(joint * matrix_cells + cell) * group_poses];
            }
        }
        return {moved_by_row<1>(cells, place), moved_by_row<1>(cells + 4, place),
                moved_by_row<1>(cells + 8, place)};
    }
};

/// One thread for each batch of sites in each pose. The threads of a warp read the same gauge, and matrices
/// that lie side by side. It rounds exactly as `read_batch` does.
struct ReadKernel {
    std::uint32_t threads = 0;
    SweepView view;
    std::uint32_t poses = 0; ///< In whole groups.
    GaugeReading* by_batch = nullptr;

    WR_HOST_DEVICE void operator()(std::uint32_t thread) const {
        const std::uint32_t batch = thread / poses;
        const float* cells = view.cells_of(thread % poses);
        HeldMatrix held[4];
        GaugeReading found;
        std::uint32_t gauge = view.first_gauge(batch * batch_sites);
        std::uint32_t term = view.first_term(gauge);
        for (std::uint32_t site = batch * batch_sites; site < view.sites_end(batch); ++site) {
            const GaugeSite here = view.sites[site];
            float most = 0;
            for (; gauge < here.gauges_end; ++gauge) {
                const Gauge read = view.gauges[gauge];
                Vec3 shift;
                while (term < read.terms_end) {
                    for (HeldMatrix& matrix : held) {
                        if (term < read.terms_end) {
                            const GaugeTerm next = view.terms[term++];
                            shift += matrix.moving(read.place, next.joint, cells) * next.share;
                        }
                    }
                }
                const float reading = reading_of(shift, here.facing);
                most = reading > most ? reading : most;
            }
            found = merged(found, {most, most});
        }
        by_batch[thread] = found;
    }
};

/// One thread for each pose. It merges the batches in order, as the CPU does.
struct MergeKernel {
    std::uint32_t threads = 0;
    std::uint32_t batches = 0;
    const GaugeReading* by_batch = nullptr;
    GaugeReading* readings = nullptr;

    WR_HOST_DEVICE void operator()(std::uint32_t pose) const {
        GaugeReading reading;
        for (std::size_t batch = 0; batch < batches; ++batch) {
            reading = merged(reading, by_batch[batch * threads + pose]);
        }
        readings[pose] = reading;
    }
};

} // namespace weightroom::gpu
