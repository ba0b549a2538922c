#pragma once

#include "app/viewport/colours.h"
#include "engine/body.h"
#include "engine/skin/skinning.h"
#include "exercises/vocabulary.h"

namespace weightroom {

/// How the skin is coloured, and skinned.
struct Shading {
    View view = View::shaded;
    JointId joint = 0; ///< Whose weights are shown.
    WeightRamp ramp = WeightRamp::colour_blind_safe;
    int limit = 4;
    bool own_colours = true; ///< In the shaded view of a dressed stage: the model's own, and not plain clay.
    Skinning skinning;       ///< A clip is always skinned linearly.
    bool operator==(const Shading&) const = default;
};

/// `matrices` pose the body, at any scale. Bare for the shaded view.
Colouring colouring_of(const Body& body, const Weights& weights, std::span<const Affine> matrices,
                       const Shading& shading);

/// Brings what `colouring_of` gave up to date, after the weights of a few vertices have changed. Returns the
/// vertices that it tinted again, in order. Nothing when it had to start afresh.
std::optional<std::vector<VertexId>> recolour(Colouring& colouring, const Body& body, const Weights& weights,
                                              std::span<const Affine> matrices, const Shading& shading,
                                              std::span<const VertexId> changed);

} // namespace weightroom
