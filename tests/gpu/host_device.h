#pragma once

#include <array>
#include <functional>
#include <map>

#include "gpu/device.h"

namespace weightroom::test {

/// Runs the kernels' code over the whole launch grid on the host. It is as strict as CUDA about empty
/// requests and foreign pointers, fills new memory with NaN, and fails the test on a leak. AddressSanitizer
/// catches any step outside a buffer.
class HostDevice final : public gpu::Device {
public:
    ~HostDevice() override;

    std::string name() const override { return "host"; }
    void* allocate(std::size_t bytes) override;
    void release(void* memory) noexcept override;
    void upload(void* to, const void* from, std::size_t bytes) override;
    void download(void* to, const void* from, std::size_t bytes) override;
    void copy(void* to, const void* from, std::size_t bytes) override;
    void launch(const gpu::Kernel& kernel) override;
    void wait() override { count_call(); }

    template <typename Kind>
    int launches_of() const {
        return launches_[gpu::Kernel(Kind{}).index()];
    }

    int calls = 0;         ///< So far, of those that can fail.
    int failing_call = -1; ///< The call, counted from 0, that throws.
    std::size_t uploaded_bytes = 0;
    /// Given each kernel that has run, to spoil its result.
    std::function<void(const gpu::Kernel&)> tamper;

private:
    void count_call();
    bool holds(const void* memory, std::size_t bytes) const;
    void check_pointers(const gpu::Kernel& kernel) const;

    std::map<const std::byte*, std::size_t> allocations_;
    std::array<int, std::variant_size_v<gpu::Kernel>> launches_{};
};

/// Null for a kernel that does not skin.
const gpu::SkinJob* skin_job_of(const gpu::Kernel& kernel);

} // namespace weightroom::test
