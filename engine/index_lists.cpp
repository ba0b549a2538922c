#include "engine/index_lists.h"

#include <algorithm>
#include <array>

namespace weightroom {

// A radix sort, of each key with its place in the low half of one number.
std::vector<std::uint32_t> order_of(std::span<const std::uint32_t> keys) {
    constexpr unsigned digit_bits = 11;
    std::vector<std::uint64_t> items(keys.size());
    for (std::size_t place = 0; place < keys.size(); ++place) {
        items[place] = std::uint64_t{keys[place]} << 32U | place;
    }
    std::vector<std::uint64_t> sorted(keys.size());
    for (unsigned shift = 32; shift < 64; shift += digit_bits) {
        const auto digit = [&](std::uint64_t item) { return (item >> shift) % (1U << digit_bits); };
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        for (const std::uint64_t item : items) {
            ++starts[digit(item)];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t item : items) {
            sorted[starts[digit(item)]++] = item;
        }
        items.swap(sorted);
    }
    std::vector<std::uint32_t> order(keys.size());
    std::ranges::transform(items, order.begin(),
                           [](std::uint64_t item) { return static_cast<std::uint32_t>(item); });
    return order;
}

void make_distinct(std::vector<std::uint32_t>& indices) {
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

std::vector<IndexRun> runs_of(std::span<const std::uint32_t> indices, std::uint32_t bridged) {
    std::vector<IndexRun> runs;
    for (const std::uint32_t index : indices) {
        if (runs.empty() || index > runs.back().first + runs.back().count + bridged) {
            runs.push_back({index});
        }
        runs.back().count = index + 1 - runs.back().first;
    }
    return runs;
}

} // namespace weightroom
