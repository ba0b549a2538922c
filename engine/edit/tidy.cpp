#include "engine/edit/tidy.h"

#include <algorithm>

#include "engine/rig/symmetry.h"

namespace weightroom {
namespace {

void limit_row(Influences& row, int count, const JointLocks& locks) {
    if (std::ssize(row) <= count) {
        return;
    }
    Influence* const free =
        std::partition(row.begin(), row.end(), [&](Influence i) { return locks.contains(i.joint); });
    std::sort(free, row.end(), [](Influence a, Influence b) {
        return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    row.erase(std::max(free, row.begin() + count), row.end());
    std::sort(row.begin(), row.end(), [](Influence a, Influence b) { return a.joint < b.joint; });
}

} // namespace

Influences limited(Influences row, int count) {
    limit_row(row, count, {});
    return row;
}

void limit_influences(Weights& weights, int count) {
    for (Influences& row : weights) {
        limit_row(row, count, {});
    }
}

void limit_influences(Weights& weights, int count, const Surface& surface, const Symmetry& symmetry,
                      const JointLocks& locks) {
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        Influences& row = weights[vertex];
        const PointId point = surface.point_of[vertex];
        const bool balanced = std::ssize(row) > count && symmetry.point_twin[point] == point &&
                              difference(row, symmetry.reflected(row)) < sum_tolerance;
        limit_row(row, count, locks);
        if (balanced && count > 1) {
            const Influences twins = symmetry.reflected(row);
            drop_if(row, [&](Influence kept) {
                return weight_of(twins, kept.joint) == 0 && !locks.contains(kept.joint);
            });
        }
    }
}

void normalize_weights(Weights& weights) {
    // A row this near to 1 is left bit for bit, so that a repeat changes nothing.
    constexpr float rounding = 1e-6F;
    for (Influences& row : weights) {
        if (std::abs(weight_sum(row) - 1) > rounding) {
            normalize(row);
        }
    }
}

void clean_weights(Weights& weights, float threshold, const JointLocks& locks) {
    for (Influences& row : weights) {
        const auto strongest = dominant_joint(row);
        drop_if(row, [&](Influence i) {
            return i.weight < threshold && i.joint != strongest && !locks.contains(i.joint);
        });
    }
}

} // namespace weightroom
