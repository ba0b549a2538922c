#include "engine/diagnose/audit.h"

#include <algorithm>

namespace weightroom {

std::optional<float> asymmetry_at(PointId point, const Weights& weights, const Surface& surface,
                                  const Symmetry& symmetry) {
    const auto twin = point < symmetry.point_twin.size() ? symmetry.point_twin[point] : std::nullopt;
    if (!twin) {
        return std::nullopt;
    }
    Influences own = point_weights(surface, weights, point);
    Influences other = point_weights(surface, weights, *twin);
    normalize(own);
    normalize(other);
    return own.empty() || other.empty() ? 0 : difference(own, symmetry.reflected(other));
}

bool Audit::clean() const {
    return unweighted.empty() && not_normalized.empty() && over_limit.empty() && asymmetric.empty() &&
           torn_seam.empty();
}

Audit audit_weights(const Weights& weights, const Surface& surface, const Symmetry& symmetry, int limit) {
    Audit audit;
    for (VertexId vertex = 0; vertex < weights.size(); ++vertex) {
        const Influences& row = weights[vertex];
        audit.max_influences = std::max(audit.max_influences, static_cast<int>(row.size()));
        if (row.empty()) {
            audit.unweighted.push_back(vertex);
        } else if (std::abs(weight_sum(row) - 1) > sum_tolerance) {
            audit.not_normalized.push_back(vertex);
        }
        if (std::ssize(row) > limit) {
            audit.over_limit.push_back(vertex);
        }
    }
    std::vector<PointId> lopsided;
    std::vector<PointId> torn;
    for (PointId point = 0; point < surface.size(); ++point) {
        if (asymmetry_at(point, weights, surface, symmetry).value_or(0) > asymmetry_tolerance) {
            lopsided.push_back(point);
        }
        const auto copies = surface.copies[point];
        if (std::any_of(copies.begin() + 1, copies.end(), [&](VertexId copy) {
                return difference(weights[copy], weights[copies.front()]) > tear_tolerance;
            })) {
            torn.push_back(point);
        }
    }
    audit.asymmetric = vertices_of(surface, lopsided);
    audit.torn_seam = vertices_of(surface, torn);
    return audit;
}

} // namespace weightroom
