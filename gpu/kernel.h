#pragma once

// A kernel is a value: its arguments, how many threads it needs, and what one of them does. No thread waits
// for another or reads what another writes, and they all compile as plain C++, so that tests can run the same
// code over the whole launch grid with no GPU.

#include <variant>

#include "gpu/skin_kernel.h"
#include "gpu/smooth_kernel.h"
#include "gpu/sweep_kernel.h"

namespace weightroom::gpu {

using Kernel = std::variant<SkinKernel<Blending::linear>, SkinKernel<Blending::rigid_dual>,
                            SkinKernel<Blending::stretched_dual>, ReadKernel, MergeKernel, SmoothKernel>;

inline constexpr std::uint32_t block_threads = 256;

inline std::uint32_t blocks_for(std::uint32_t threads) {
    return threads / block_threads + (threads % block_threads == 0 ? 0 : 1);
}

template <typename Kind>
WR_HOST_DEVICE void run_thread(const Kind& kernel, std::uint32_t block, std::uint32_t thread) {
    if (const std::uint32_t index = block * block_threads + thread; index < kernel.threads) {
        kernel(index);
    }
}

} // namespace weightroom::gpu
