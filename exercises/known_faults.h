#pragma once

// The five kinds of fault that a lesson's diagnosis does not hunt: a wide blend, an asymmetry, a tear, and
// the two of counting. The judge knows them from their recipes, and follows each in the place where it began.

#include "exercises/attempt.h"

namespace weightroom {

/// A pinch, a bleed or unweighted skin.
inline bool is_hunted(FaultKind kind) {
    return kind == FaultKind::pinch || kind == FaultKind::bleed || kind == FaultKind::unweighted;
}

/// The faults of those five kinds that the recipes have put into the attempt's starting weights.
std::vector<Finding> known_faults(const Attempt& attempt, std::span<const FaultRecipe> recipes);

/// What these weights still have of one of them, in words that say what to do. Nothing once it is mended.
std::optional<Finding> remains_of(const Finding& known, const Attempt& attempt, const Weights& weights);

} // namespace weightroom
