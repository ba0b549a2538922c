#pragma once

#include <functional>
#include <map>

#include "gpu/device.h"

namespace weightroom::test {

/// Runs the kernels' code over the whole launch grid on the host. It is as strict as CUDA about empty
/// requests and foreign pointers, fills new memory with NaN, and fails the test on a leak or a write past a
/// buffer.
class HostDevice final : public gpu::Device {
public:
    ~HostDevice() override;

    std::string name() const override { return "host"; }
    void* allocate(std::size_t bytes) override;
    void release(void* memory) noexcept override;
    void upload(void* to, const void* from, std::size_t bytes) override;
    void download(void* to, const void* from, std::size_t bytes) override;
    void launch(SkinMethod method, std::uint32_t blocks, const gpu::KernelArguments& arguments) override;

    int calls = 0;         ///< So far, of those that can fail.
    int failing_call = -1; ///< The call, counted from 0, that throws.
    /// Given the result of each launch, to spoil it.
    std::function<void(SkinMethod, const gpu::KernelArguments&)> tamper;

private:
    struct Allocation {
        std::vector<Quad> storage;
        std::size_t bytes = 0;
    };

    void count_call();
    bool holds(const void* memory, std::size_t bytes) const;

    std::map<const void*, Allocation> allocations_;
};

} // namespace weightroom::test
