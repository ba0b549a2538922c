#include "gpu/cuda_ferry.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <future>
#include <thread>

#include "gpu/cuda_error.h"

namespace weightroom::gpu {
namespace {

static std::size_t env(const char* n, std::size_t d) { const char* v = getenv(n); return v ? atoi(v) : d; }
const std::size_t load_bytes = env("LOAD", 1024) << 10U;
const unsigned most_lanes = env("LANES", 8);

template <auto Destroy>
struct Destroying {
    template <typename Handle>
    void operator()(Handle handle) const {
        Destroy(handle);
    }
};

/// Pinned room for one load.
class Hold {
public:
    Hold() {
        void* memory = nullptr;
        check(cudaMallocHost(&memory, load_bytes), "pinning memory");
        memory_.reset(memory);
        cudaEvent_t event = nullptr;
        check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "making an event");
        arrived_.reset(event);
    }

    /// Waits until the GPU is done with it.
    void* memory() {
        check(cudaEventSynchronize(arrived_.get()), "waiting for a copy");
        return memory_.get();
    }

    void send(void* to, const void* from, std::size_t bytes, cudaStream_t stream) {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copying to or from the GPU");
        check(cudaEventRecord(arrived_.get(), stream), "marking a copy");
    }

private:
    std::unique_ptr<void, Destroying<cudaFreeHost>> memory_;
    std::unique_ptr<CUevent_st, Destroying<cudaEventDestroy>> arrived_;
};

} // namespace

/// One thread's share. While the host is at one hold, the other crosses.
class Ferry::Lane {
public:
    Lane() {
        cudaStream_t stream = nullptr;
        check(cudaStreamCreate(&stream), "making a stream");
        stream_.reset(stream);
    }

    void upload(std::byte* to, const std::byte* from, std::size_t bytes) {
        for (std::size_t at = 0; at < bytes; at += load_bytes) {
            const std::size_t load = std::min(load_bytes, bytes - at);
            Hold& hold = hold_for(at);
            hold.send(to + at, std::memcpy(hold.memory(), from + at, load), load, stream_.get());
        }
    }

    void download(std::byte* to, const std::byte* from, std::size_t bytes) {
        const auto ask_for = [&](std::size_t at) {
            if (Hold& hold = hold_for(at); at < bytes) {
                hold.send(hold.memory(), from + at, std::min(load_bytes, bytes - at), stream_.get());
            }
        };
        ask_for(0);
        for (std::size_t at = 0; at < bytes; at += load_bytes) {
            ask_for(at + load_bytes);
            std::memcpy(to + at, hold_for(at).memory(), std::min(load_bytes, bytes - at));
        }
    }

private:
    Hold& hold_for(std::size_t at) { return holds_[at / load_bytes % holds_.size()]; }

    std::array<Hold, 2> holds_;
    std::unique_ptr<CUstream_st, Destroying<cudaStreamDestroy>> stream_;
};

Ferry::Ferry() {
    while (lanes_.size() < std::clamp(std::thread::hardware_concurrency(), 1U, most_lanes)) {
        lanes_.push_back(std::make_unique<Lane>());
    }
}

Ferry::~Ferry() = default;

template <typename Carry>
void Ferry::share_out(std::size_t bytes, const Carry& carry) {
    const std::size_t share = std::max(load_bytes, (bytes + lanes_.size() - 1) / lanes_.size());
    const auto run = [&](std::size_t first) {
        carry(*lanes_[first / share], first, std::min(share, bytes - first));
    };
    std::vector<std::future<void>> others;
    for (std::size_t first = share; first < bytes; first += share) {
        others.push_back(std::async(std::launch::async | std::launch::deferred, run, first));
    }
    run(0);
    for (std::future<void>& other : others) {
        other.get();
    }
}

void Ferry::upload(std::byte* to, const std::byte* from, std::size_t bytes) {
    share_out(bytes, [&](Lane& lane, std::size_t first, std::size_t count) {
        lane.upload(to + first, from + first, count);
    });
}

void Ferry::download(std::byte* to, const std::byte* from, std::size_t bytes) {
    share_out(bytes, [&](Lane& lane, std::size_t first, std::size_t count) {
        lane.download(to + first, from + first, count);
    });
}

} // namespace weightroom::gpu
