#pragma once

#include <cstdint>

namespace weightroom {

enum class SkinMethod : std::uint8_t { linear, dual_quaternion };

/// What a runtime makes of weights that do not sum to 1.
enum class WeightUse : std::uint8_t {
    normalized, ///< Each row is scaled to 1, and an unweighted vertex stays at rest, as in Blender.
    raw,        ///< Matrices are blended as they are, so an unweighted vertex falls to the origin.
};

/// How one runtime turns weights into a surface.
struct Skinning {
    SkinMethod method = SkinMethod::linear;
    WeightUse use = WeightUse::normalized;
    bool operator==(const Skinning&) const = default;
};

} // namespace weightroom
