#include "engine/bind/dissection.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/parallel.h"

namespace weightroom {
namespace {

/// A piece of no more nodes than this is solved as a dense block.
constexpr std::size_t smallest_piece = 16;
/// A piece of fewer nodes than this is not worth another thread, nor a search for where it ends.
constexpr std::size_t large_piece = 2000;

/// Nodes by their distance in edges from the first.
struct Rings {
    std::vector<std::uint32_t> nodes;
    std::vector<std::size_t> starts; ///< Of each ring, and then the end of the last.

    std::size_t count() const { return starts.size() - 1; }
    std::span<const std::uint32_t> between(std::size_t first, std::size_t end) const {
        return std::span(nodes).subspan(starts[first], starts[end] - starts[first]);
    }
};

/// Pieces that are cut at the same time never touch, so they can share the marks.
class Dissector {
public:
    Dissector(const IndexLists& graph, Task& task) : graph_(graph), task_(task), marks_(graph.size()) {}

    /// The nodes have no neighbours but each other, and those of rings that have been taken out.
    Dissection cut(std::span<const std::uint32_t> nodes) {
        if (nodes.size() <= smallest_piece) {
            return {{nodes.begin(), nodes.end()}};
        }
        if (nodes.size() >= large_piece) {
            task_.report(task_.share());
        }
        Rings rings = rings_from(nodes.back(), nodes.size());
        if (rings.nodes.size() < nodes.size()) {
            return split_apart(nodes, std::move(rings.nodes));
        }
        unmark(nodes);
        if (nodes.size() >= large_piece) {
            // The farthest node from any other is at one end of the piece.
            rings = rings_from(rings.nodes.back(), nodes.size());
            unmark(nodes);
        }
        const std::size_t ring = best_ring(rings);
        if (const std::uint32_t hub = hub_of(nodes, rings.between(ring, ring + 1).size()); hub != none) {
            std::erase(rings.nodes, hub);
            return around(std::span(&hub, 1), {rings.nodes}, nodes.size());
        }
        thin(rings, ring);
        // Each half is walked from beside the ring, so that the next cut does not run alongside this one.
        std::reverse(rings.nodes.begin() + static_cast<std::ptrdiff_t>(rings.starts[ring + 1]),
                     rings.nodes.end());
        return around(rings.between(ring, ring + 1),
                      {rings.between(0, ring), rings.between(ring + 1, rings.count())}, nodes.size());
    }

private:
    static constexpr std::uint32_t none = ~0U;

    void unmark(std::span<const std::uint32_t> nodes) {
        for (const std::uint32_t node : nodes) {
            marks_[node] = 0;
        }
    }

    /// Marks what it reaches. `most` is a guess at how many that is.
    Rings rings_from(std::uint32_t first, std::size_t most) {
        constexpr std::size_t spare = 32;
        Rings rings{std::vector<std::uint32_t>(std::min(most, large_piece) + spare), {0}};
        rings.starts.reserve(spare);
        std::size_t reached = 1;
        rings.nodes.front() = first;
        marks_[first] = 1;
        for (std::size_t at = 0, ring_end = 1; at < reached; ++at) {
            const auto neighbours = graph_[rings.nodes[at]];
            if (reached + neighbours.size() >= rings.nodes.size()) {
                rings.nodes.resize(2 * (reached + neighbours.size()));
            }
            // With no branch, since no processor could guess it. A ring's mark is only ever read.
            std::uint16_t aside = 0;
            for (const std::uint32_t next : neighbours) {
                const bool fresh = marks_[next] == 0;
                rings.nodes[reached] = next;
                reached += fresh ? 1 : 0;
                *(fresh ? &marks_[next] : &aside) = 1;
            }
            if (at + 1 == ring_end) {
                rings.starts.push_back(std::exchange(ring_end, reached));
            }
        }
        rings.nodes.resize(reached);
        return rings;
    }

    /// The shortest for the halves that it leaves.
    static std::size_t best_ring(const Rings& rings) {
        std::size_t best = rings.count() - 1;
        double least = INFINITY;
        for (std::size_t ring = 1; ring + 1 < rings.count(); ++ring) {
            const auto before = static_cast<double>(rings.starts[ring]);
            const auto after = static_cast<double>(rings.nodes.size() - rings.starts[ring + 1]);
            const double cost = static_cast<double>(rings.between(ring, ring + 1).size()) / (before * after);
            if (cost < least) {
                least = cost;
                best = ring;
            }
        }
        return best;
    }

    /// A node that touches nothing beyond its ring cuts nothing, and goes to the ring before.
    void thin(Rings& rings, std::size_t ring) {
        if (ring + 1 == rings.count()) {
            return;
        }
        constexpr std::uint16_t beyond = 2;
        const auto next = rings.between(ring + 1, ring + 2);
        for (const std::uint32_t node : next) {
            marks_[node] = beyond;
        }
        const auto cutting = std::ranges::partition(
            std::span(rings.nodes).subspan(rings.starts[ring], rings.between(ring, ring + 1).size()),
            [&](std::uint32_t node) {
                return std::ranges::none_of(graph_[node],
                                            [&](std::uint32_t other) { return marks_[other] == beyond; });
            });
        rings.starts[ring] = rings.starts[ring + 1] - cutting.size();
        unmark(next);
    }

    /// The pole of a fan puts all its neighbours in one long ring. It is better taken out alone.
    std::uint32_t hub_of(std::span<const std::uint32_t> nodes, std::size_t ring_length) const {
        constexpr double long_ring = 8; // Times the side of a square of as many nodes.
        const double side = std::sqrt(static_cast<double>(nodes.size()));
        if (static_cast<double>(ring_length) < long_ring * side) {
            return none;
        }
        const std::uint32_t hub =
            std::ranges::max(nodes, {}, [&](std::uint32_t node) { return graph_[node].size(); });
        return static_cast<double>(graph_[hub].size()) > side ? hub : none;
    }

    /// `first` is one connected part of the nodes, and is marked.
    Dissection split_apart(std::span<const std::uint32_t> nodes, std::vector<std::uint32_t> first) {
        std::vector<std::vector<std::uint32_t>> parts;
        parts.push_back(std::move(first));
        for (const std::uint32_t node : nodes) {
            if (marks_[node] != 0) {
                continue;
            }
            std::vector<std::uint32_t> part = rings_from(node, smallest_piece).nodes;
            if (parts.back().size() + part.size() <= smallest_piece) {
                parts.back().insert(parts.back().end(), part.begin(), part.end());
            } else {
                parts.push_back(std::move(part));
            }
        }
        unmark(nodes);
        return around({}, {parts.begin(), parts.end()}, nodes.size());
    }

    Dissection around(std::span<const std::uint32_t> ring,
                      const std::vector<std::span<const std::uint32_t>>& pieces, std::size_t size) {
        for (const std::uint32_t node : ring) {
            marks_[node] = 1;
        }
        Dissection whole{{ring.begin(), ring.end()}, std::vector<Dissection>(pieces.size())};
        for_each_range(pieces.size(), size >= large_piece ? 1 : pieces.size(),
                       [&](std::size_t first, std::size_t last) {
                           for (std::size_t piece = first; piece < last; ++piece) {
                               whole.pieces[piece] = cut(pieces[piece]);
                           }
                       });
        return whole;
    }

    const IndexLists& graph_;
    Task& task_;
    std::vector<std::uint16_t> marks_; ///< Not bytes, which the compiler must assume to alias everything.
};

void renumber(Dissection& piece, std::span<const std::uint32_t> numbers) {
    for (std::uint32_t& node : piece.nodes) {
        node = numbers[node];
    }
    for (Dissection& inner : piece.pieces) {
        renumber(inner, numbers);
    }
}

} // namespace

Dissection dissect(const IndexLists& graph, Task& task) {
    // A file may number neighbours far apart, and every node is walked some twenty times. So they are first
    // numbered as one walk meets them.
    constexpr std::uint32_t unmet = ~0U;
    std::vector<std::uint32_t> numbers(graph.size(), unmet);
    std::vector<std::uint32_t> met;
    std::vector<std::uint32_t> starts{0};
    std::vector<std::uint32_t> entries;
    entries.reserve(graph.start(graph.size()));
    const auto number_of = [&](std::uint32_t node) {
        if (numbers[node] == unmet) {
            numbers[node] = static_cast<std::uint32_t>(met.size());
            met.push_back(node);
        }
        return numbers[node];
    };
    for (std::uint32_t seed = 0; seed < graph.size(); ++seed) {
        for (number_of(seed); starts.size() <= met.size();) {
            std::ranges::transform(graph[met[starts.size() - 1]], std::back_inserter(entries), number_of);
            starts.push_back(static_cast<std::uint32_t>(entries.size()));
        }
    }
    std::iota(numbers.begin(), numbers.end(), 0U);
    Dissection whole = Dissector({std::move(starts), std::move(entries)}, task).cut(numbers);
    renumber(whole, met);
    return whole;
}

} // namespace weightroom
