#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace weightroom {

/// A list of indices for each of a run of items, stored flat.
class IndexLists {
public:
    IndexLists() = default;
    /// `starts` has where each item's list begins in `entries`, and then where the last ends.
    IndexLists(std::vector<std::uint32_t> starts, std::vector<std::uint32_t> entries)
        : starts_(std::move(starts)), entries_(std::move(entries)) {}

    /// `pairs(add)` calls `add(item, index)` for every entry. It is run twice, and each list keeps its order.
    template <typename Pairs>
    static IndexLists gathered(std::size_t items, const Pairs& pairs) {
        std::vector<std::uint32_t> starts(items + 2);
        pairs([&](std::size_t item, std::uint32_t /*index*/) { ++starts[item + 2]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::uint32_t> entries(starts.back());
        pairs([&](std::size_t item, std::uint32_t index) { entries[starts[item + 1]++] = index; });
        starts.pop_back();
        return {std::move(starts), std::move(entries)};
    }

    /// For each number below `items`, the places in `keys` that hold it.
    static IndexLists inverse_of(std::span<const std::uint32_t> keys, std::size_t items) {
        return gathered(items, [&](const auto& add) {
            for (std::uint32_t index = 0; index < keys.size(); ++index) {
                add(keys[index], index);
            }
        });
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const std::uint32_t> operator[](std::size_t item) const {
        return std::span(entries_).subspan(starts_[item], starts_[item + 1] - starts_[item]);
    }
    /// How many entries the lists before this item have. The item may be `size()`.
    std::uint32_t start(std::size_t item) const { return starts_[item]; }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<std::uint32_t> entries_;
};

/// The places in `keys`, from the lowest key to the highest. Equal keys keep their order.
std::vector<std::uint32_t> order_of(std::span<const std::uint32_t> keys);

/// Sorts them, and drops repeats.
void make_distinct(std::vector<std::uint32_t>& indices);

struct IndexRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Runs that cover the indices, which are in order. One goes on across a gap of up to `bridged`.
std::vector<IndexRun> runs_of(std::span<const std::uint32_t> indices, std::uint32_t bridged);

} // namespace weightroom
