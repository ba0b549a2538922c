// Stands in for cuda_device.cu in a build without nvcc.

#include "gpu/device.h"

#ifndef WEIGHTROOM_HAS_CUDA
namespace weightroom::gpu {

std::unique_ptr<Device> open_cuda_device() {
    throw NoDevice("this build has no CUDA, which needs nvcc 12 or newer and WEIGHTROOM_CUDA on");
}

} // namespace weightroom::gpu
#endif
