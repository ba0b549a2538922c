#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace weightroom {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : leader_(count) {
        std::iota(leader_.begin(), leader_.end(), 0U);
    }

    /// The lowest member of the item's set.
    std::uint32_t find(std::uint32_t item) {
        while (leader_[item] != item) {
            item = leader_[item] = leader_[leader_[item]];
        }
        return item;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        leader_[std::max(a, b)] = std::min(a, b);
    }
    /// Each item's set, numbered from 0 in order of first appearance.
    std::vector<std::uint32_t> numbered() {
        std::vector<std::uint32_t> number(leader_.size());
        std::uint32_t next = 0;
        for (std::uint32_t item = 0; item < leader_.size(); ++item) {
            number[item] = find(item) == item ? next++ : number[find(item)];
        }
        return number;
    }

private:
    std::vector<std::uint32_t> leader_;
};

} // namespace weightroom
