#include "tests/gpu/host_device.h"

#include <doctest/doctest.h>

#include <cstring>
#include <new>
#include <vector>

/// CUDA maps memory where the sanitizer would keep a gap. The device finds its own leaks, with no need to be
/// allowed to trace itself.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): the sanitizer looks for this name.
extern "C" const char* __asan_default_options() {
    return "protect_shadow_gap=0:detect_leaks=0";
}

namespace weightroom::test {
namespace {

/// Four of these are a NaN.
constexpr unsigned char unwritten = 0xFF;
/// As CUDA's.
constexpr std::align_val_t alignment{256};

using Pointers = std::vector<const void*>;

Pointers pointers_of(const gpu::SkinJob& job) {
    const SkinView& skin = job.skin;
    return {skin.rest,    skin.gains,  skin.blocks,  skin.rows,     skin.entries,
            skin.offsets, skin.morphs, skin.palette, job.positions, job.normals};
}

Pointers pointers_of(const gpu::ReadKernel& kernel) {
    return {kernel.view.sites, kernel.view.gauges, kernel.view.terms, kernel.view.cells, kernel.by_batch};
}

Pointers pointers_of(const gpu::MergeKernel& kernel) {
    return {kernel.by_batch, kernel.readings};
}

Pointers pointers_of(const gpu::SmoothKernel& kernel) {
    return {kernel.strengths,    kernel.ring_starts,  kernel.rings,       kernel.before.counts,
            kernel.before.slots, kernel.after.counts, kernel.after.slots, kernel.crowded};
}

} // namespace

HostDevice::~HostDevice() {
    CHECK(allocations_.empty());
}

void HostDevice::count_call() {
    if (calls++ == failing_call) {
        throw gpu::DeviceError("the GPU fell off the bus");
    }
}

bool HostDevice::holds(const void* memory, std::size_t bytes) const {
    const auto* first = static_cast<const std::byte*>(memory);
    const auto after = allocations_.upper_bound(first);
    return bytes > 0 && after != allocations_.begin() &&
           first + bytes <= std::prev(after)->first + std::prev(after)->second;
}

void* HostDevice::allocate(std::size_t bytes) {
    count_call();
    REQUIRE(bytes > 0);
    void* memory = operator new(bytes, alignment);
    std::memset(memory, unwritten, bytes);
    allocations_[static_cast<std::byte*>(memory)] = bytes;
    return memory;
}

void HostDevice::release(void* memory) noexcept {
    CHECK(allocations_.erase(static_cast<std::byte*>(memory)) == 1);
    operator delete(memory, alignment);
}

void HostDevice::upload(void* to, const void* from, std::size_t bytes) {
    count_call();
    REQUIRE(holds(to, bytes));
    std::memcpy(to, from, bytes);
    uploaded_bytes += bytes;
}

void HostDevice::download(void* to, const void* from, std::size_t bytes) {
    count_call();
    REQUIRE(holds(from, bytes));
    std::memcpy(to, from, bytes);
}

void HostDevice::copy(void* to, const void* from, std::size_t bytes) {
    count_call();
    REQUIRE((holds(to, bytes) && holds(from, bytes)));
    std::memcpy(to, from, bytes);
}

void HostDevice::check_pointers(const gpu::Kernel& kernel) const {
    for (const void* memory : std::visit([](const auto& kind) { return pointers_of(kind); }, kernel)) {
        REQUIRE((memory == nullptr || holds(memory, 1)));
    }
}

void HostDevice::launch(const gpu::Kernel& kernel) {
    count_call();
    check_pointers(kernel);
    ++launches_[kernel.index()];
    std::visit(
        [](const auto& kind) {
            REQUIRE(kind.threads > 0);
            // Backwards, since a GPU promises no order.
            for (std::uint32_t block = gpu::blocks_for(kind.threads); block-- > 0;) {
                for (std::uint32_t thread = gpu::block_threads; thread-- > 0;) {
                    gpu::run_thread(kind, block, thread);
                }
            }
        },
        kernel);
    if (tamper) {
        tamper(kernel);
    }
}

const gpu::SkinJob* skin_job_of(const gpu::Kernel& kernel) {
    return std::visit(
        []<typename Kind>(const Kind& kind) -> const gpu::SkinJob* {
            if constexpr (std::is_base_of_v<gpu::SkinJob, Kind>) {
                return &kind;
            } else {
                return nullptr;
            }
        },
        kernel);
}

} // namespace weightroom::test
