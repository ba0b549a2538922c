#include "tests/gpu/host_device.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>

namespace weightroom::test {
namespace {

/// Four of these are a NaN.
constexpr unsigned char unwritten = 0xFF;

/// After each buffer: room for a whole block of stray writes.
constexpr std::size_t guard_bytes = gpu::block_threads * sizeof(Vec3);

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
    const auto found = allocations_.find(memory);
    return found != allocations_.end() && bytes > 0 && bytes <= found->second.bytes;
}

void* HostDevice::allocate(std::size_t bytes) {
    count_call();
    REQUIRE(bytes > 0);
    std::vector<Quad> storage((bytes + guard_bytes) / sizeof(Quad) + 1);
    void* memory = storage.data();
    std::memset(memory, unwritten, bytes + guard_bytes);
    allocations_[memory] = {std::move(storage), bytes};
    return memory;
}

void HostDevice::release(void* memory) noexcept {
    const auto* guard = static_cast<const unsigned char*>(memory) + allocations_.at(memory).bytes;
    CHECK(std::all_of(guard, guard + guard_bytes, [](unsigned char byte) { return byte == unwritten; }));
    allocations_.erase(memory);
}

void HostDevice::upload(void* to, const void* from, std::size_t bytes) {
    count_call();
    REQUIRE(holds(to, bytes));
    std::memcpy(to, from, bytes);
}

void HostDevice::download(void* to, const void* from, std::size_t bytes) {
    count_call();
    REQUIRE(holds(from, bytes));
    std::memcpy(to, from, bytes);
}

void HostDevice::launch(SkinMethod method, std::uint32_t blocks, const gpu::KernelArguments& arguments) {
    count_call();
    REQUIRE(blocks > 0);
    for (const void* memory : std::initializer_list<const void*>{
             arguments.positions, arguments.normals, arguments.gains, arguments.starts, arguments.influences,
             arguments.palette, arguments.posed_positions, arguments.posed_normals}) {
        REQUIRE(holds(memory, 1));
    }
    const auto run =
        method == SkinMethod::linear ? gpu::run_thread<linear_quads> : gpu::run_thread<dual_quads>;
    // Backwards, since a GPU promises no order.
    for (std::uint32_t block = blocks; block-- > 0;) {
        for (std::uint32_t thread = gpu::block_threads; thread-- > 0;) {
            run(arguments, block, thread);
        }
    }
    if (tamper) {
        tamper(method, arguments);
    }
}

} // namespace weightroom::test
