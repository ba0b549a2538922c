#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "gpu/kernel.h"

namespace weightroom::gpu {

/// A call to the device failed, or its results are wrong. The text is a clause for the user.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// There is a GPU, but it or its driver is too old for this build.
class UnsupportedDevice : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// There is no NVIDIA GPU, or this build has no CUDA: the ordinary case.
class NoDevice : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// The few calls to the CUDA runtime that the back end needs, so that everything above them can be tested on
/// the host. All but `release` throw DeviceError. No size or count is 0.
class Device {
public:
    virtual ~Device() = default;
    virtual std::string name() const = 0;
    /// Aligned for any type that a kernel reads.
    virtual void* allocate(std::size_t bytes) = 0;
    virtual void release(void* memory) noexcept = 0;
    virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
    /// Waits for the kernels before it.
    virtual void download(void* to, const void* from, std::size_t bytes) = 0;
    /// Within the device. Like `launch`, it may return before it is done.
    virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
    /// Calls `run_thread` for every thread of as many blocks as the kernel needs.
    virtual void launch(const Kernel& kernel) = 0;
    virtual void wait() = 0;
};

/// The first GPU.
std::unique_ptr<Device> open_cuda_device();

} // namespace weightroom::gpu
