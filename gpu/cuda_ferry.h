#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace weightroom::gpu {

/// Carries large arrays between ordinary memory and the GPU, in order with the default stream. The GPU can
/// only reach pinned memory. The driver copies through that on one thread, at a fraction of what the bus
/// takes; this does on several. Everything here throws DeviceError.
class Ferry {
public:
    /// Less than this is over before the threads have started.
    static constexpr std::size_t least_bytes = std::size_t{2} << 20U;

    Ferry();
    ~Ferry();
    Ferry(const Ferry&) = delete;
    Ferry& operator=(const Ferry&) = delete;

    /// Returns once `from` has been read.
    void upload(std::byte* to, const std::byte* from, std::size_t bytes);
    void download(std::byte* to, const std::byte* from, std::size_t bytes);

private:
    class Lane;
    template <typename Carry>
    void share_out(std::size_t bytes, const Carry& carry);

    std::vector<std::unique_ptr<Lane>> lanes_;
};

} // namespace weightroom::gpu
