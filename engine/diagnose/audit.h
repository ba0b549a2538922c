#pragma once

#include <vector>

#include "engine/rig/symmetry.h"

namespace weightroom {

/// Copies of one point went through the same rounding, so they may differ by far less.
inline constexpr float tear_tolerance = 0.001F;

/// What counting can tell about a set of weights, with no pose. Each list is in order.
struct Audit {
    int max_influences = 0;
    std::vector<VertexId> unweighted;
    std::vector<VertexId> not_normalized; ///< Never an unweighted vertex.
    std::vector<VertexId> over_limit;
    std::vector<VertexId> asymmetric; ///< Both sides of each pair that disagrees.
    std::vector<VertexId> torn_seam;  ///< All copies of each point whose copies disagree.

    bool clean() const;
};

/// Twins may differ by this much in all, which covers weights that were stored as bytes.
inline constexpr float asymmetry_tolerance = 0.02F;

/// The `difference` between a point's weights and its twin's, reflected. Missing weights and bad sums have
/// lists of their own, so only the ratios of two weighted rows are compared. Nothing where it has no twin.
std::optional<float> asymmetry_at(PointId point, const Weights& weights, const Surface& surface,
                                  const Symmetry& symmetry);

Audit audit_weights(const Weights& weights, const Surface& surface, const Symmetry& symmetry, int limit);

} // namespace weightroom
