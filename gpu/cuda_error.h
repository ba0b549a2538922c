#pragma once

#include <cuda_runtime.h>

#include "gpu/device.h"

namespace weightroom::gpu {

inline void check(cudaError_t status, const char* doing) {
    if (status != cudaSuccess) {
        throw DeviceError(std::string(doing) + " failed with " + cudaGetErrorName(status) + " (" +
                          cudaGetErrorString(status) + ")");
    }
}

} // namespace weightroom::gpu
