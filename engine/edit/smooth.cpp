#include "engine/edit/smooth.h"

#include <unordered_map>

#include "engine/skin/smoothing.h"

namespace weightroom {
namespace {

/// Numbers points in the order that they are met, at a cost that suits a dab and a whole mesh alike.
class PatchNumbers {
public:
    PatchNumbers(std::size_t expected, std::size_t points) {
        constexpr std::size_t table_share = 64; // A table for every point pays once one in so many is used.
        table_.assign(expected * table_share > points ? points : 0, unnumbered);
    }

    std::uint32_t of(PointId point) {
        std::uint32_t& number =
            table_.empty() ? map_.try_emplace(point, unnumbered).first->second : table_[point];
        if (number == unnumbered) {
            number = static_cast<std::uint32_t>(points_.size());
            points_.push_back(point);
        }
        return number;
    }
    const std::vector<PointId>& points() const { return points_; }

private:
    static constexpr std::uint32_t unnumbered = ~0U;

    std::vector<std::uint32_t> table_;
    std::unordered_map<PointId, std::uint32_t> map_;
    std::vector<PointId> points_;
};

bool has_weight(const Surface& surface, const Weights& weights, PointId point) {
    return std::ranges::any_of(surface.copies[point], [&](VertexId copy) { return !weights[copy].empty(); });
}

} // namespace

void smooth_weights(Weights& weights, const Surface& surface, int iterations, const Selection& where,
                    Backend& backend) {
    if (iterations <= 0) {
        return;
    }
    const Weights& before = weights;
    const std::vector<Selection::Entry> selected = where.entries(surface);
    PatchNumbers numbers(selected.size(), surface.size());
    SmoothingPatch patch;
    for (const auto [point, strength] : selected) {
        if (has_weight(surface, before, point)) {
            numbers.of(point);
            patch.strengths.push_back(strength);
        }
    }
    for (std::size_t moved = 0; moved < patch.strengths.size(); ++moved) {
        for (const PointId neighbour : surface.neighbours[numbers.points()[moved]]) {
            if (has_weight(surface, before, neighbour)) {
                patch.rings.push_back(numbers.of(neighbour));
            }
        }
        patch.ring_starts.push_back(static_cast<std::uint32_t>(patch.rings.size()));
    }
    patch.rows.resize(numbers.points().size());
    for_each_item(patch.rows.size(), [&](std::uint32_t row) {
        patch.rows[row] = point_weights(surface, before, numbers.points()[row]);
    });
    backend.smooth(patch, iterations);
    for (std::size_t moved = 0; moved < patch.strengths.size(); ++moved) {
        set_point_weights(surface, weights, numbers.points()[moved], patch.rows[moved]);
    }
}

} // namespace weightroom
