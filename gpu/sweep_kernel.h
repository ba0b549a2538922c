#pragma once

#include "engine/skin/gauge_reading.h"

namespace weightroom::gpu {

/// One thread for each batch of sites in each pose. The threads of a warp read the same gauge, and matrices
/// that lie side by side.
struct ReadKernel {
    std::uint32_t threads = 0;
    SweepView view;
    std::uint32_t poses = 0; ///< In whole groups.
    GaugeReading* by_batch = nullptr;

    WR_HOST_DEVICE void operator()(std::uint32_t thread) const {
        read_batch<1>(view, thread / poses, thread % poses, by_batch + thread);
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
