#pragma once

// Sharing work among the cores. The work must give the same result however it is cut up.

#include <cstddef>
#include <cstdint>
#include <functional>

namespace weightroom {

/// Does the items from `first` to `last - 1`.
using RangeWork = std::function<void(std::size_t first, std::size_t last)>;

/// Covers the items below `count` with ranges, on all cores. It hands over none much shorter than `grain`.
void for_each_range(std::size_t count, std::size_t grain, const RangeWork& work);

/// Something that does what `for_each_range` does.
using RangeRunner = void (*)(std::size_t count, std::size_t grain, const RangeWork& work);

/// For items that take well under a microsecond each.
template <typename Work>
void for_each_item(std::size_t count, const Work& work) {
    constexpr std::size_t grain = 2048;
    for_each_range(count, grain, [&](std::size_t first, std::size_t last) {
        for (std::size_t item = first; item < last; ++item) {
            work(static_cast<std::uint32_t>(item));
        }
    });
}

void side_by_side(const std::function<void()>& one, const std::function<void()>& other);

/// How many threads work here may use.
std::size_t thread_count();

/// Runs the work with that many threads, even if there are fewer cores.
void with_threads(std::size_t threads, const std::function<void()>& work);

} // namespace weightroom
