#pragma once

#include <vector>

#include "gpu/device.h"

namespace weightroom::gpu {

/// Work on the device, beside its baseline in the same run.
struct Timing {
    std::string work;
    std::string baseline;
    std::size_t vertices = 0;
    double seconds = 0;
    double baseline_seconds = 0;

    /// How many times as fast as the baseline.
    double speed() const { return baseline_seconds / seconds; }
};

struct TimingSizes {
    std::size_t skinned = 10'000'000;
    std::size_t swept = 200'000;
    std::size_t poses = 480; ///< The most that a diagnosis takes from a file's clips.
};

/// Skinning, the pose sweep and smoothing. Throws DeviceError.
std::vector<Timing> time_kernels(Device& device, const TimingSizes& sizes = {});

} // namespace weightroom::gpu
