#pragma once

// Puts a known fault into sound weights, for practice and for measuring the diagnosis. A planter looks at the
// shape and at the weights that it is given, and never at what the diagnosis makes of the result.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/body.h"
#include "engine/diagnose/finding.h"

namespace weightroom {

enum class Strength : std::uint8_t { faint, medium, strong };
inline constexpr std::array all_strengths{Strength::faint, Strength::medium, Strength::strong};

/// "faint", "medium" or "strong".
std::string_view name_of(Strength strength);

struct PlantOrder {
    FaultKind kind = FaultKind::bleed;
    Strength strength = Strength::medium;
    std::uint32_t seed = 0; ///< Chooses the place, the size and the shape.
    int limit = 4;          ///< The influences that `too_many_influences` goes beyond.
};

struct PlantedFault {
    Weights weights;                ///< The whole set, with the fault in it.
    std::vector<VertexId> vertices; ///< Those that were changed, in order. Never empty.
    JointId joint = 0;              ///< The joint that bleeds or creases; otherwise the one under the fault.
};

/// The same order always gives the same fault. Nothing when the model has no place for that kind: a rigid
/// robot cannot crease, and a mesh with no seam cannot tear.
std::optional<PlantedFault> plant_fault(const Body& body, const Weights& weights, const PlantOrder& order);

/// The row with this share of its weight on the marked joints, each side keeping its ratios. A row that is
/// all on one side is left as it is.
Influences with_carried_share(const Influences& row, const std::vector<bool>& carried, float share);

} // namespace weightroom
