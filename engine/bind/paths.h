#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

namespace weightroom {

/// A node of some graph, and the length of a path to it.
using Reached = std::pair<float, std::uint32_t>;

/// Dijkstra's shortest paths from `starts`. `lengths` holds for each node the length from which a path to it
/// is of no use, and gets the shortest that is less. `arcs(node, step)` calls `step(next, length)` for each
/// way on. Returns the nodes that were reached, nearest first.
template <class Arcs>
std::vector<std::uint32_t> spread_paths(std::vector<float>& lengths, const std::vector<Reached>& starts,
                                        const Arcs& arcs) {
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
    const auto reach = [&](std::uint32_t node, float length) {
        if (length < lengths[node]) {
            lengths[node] = length;
            frontier.emplace(length, node);
        }
    };
    for (const auto& [length, node] : starts) {
        reach(node, length);
    }
    std::vector<std::uint32_t> reached;
    while (!frontier.empty()) {
        const Reached nearest = frontier.top();
        frontier.pop();
        if (nearest.first == lengths[nearest.second]) {
            reached.push_back(nearest.second);
            arcs(nearest.second,
                 [&](std::uint32_t next, float length) { reach(next, nearest.first + length); });
        }
    }
    return reached;
}

} // namespace weightroom
