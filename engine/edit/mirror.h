#pragma once

#include <array>
#include <string_view>

#include "engine/rig/symmetry.h"

namespace weightroom {

/// A glTF character faces +Z, so its left side is +X.
enum class MirrorFrom : std::uint8_t { positive_x, negative_x };
inline constexpr std::array all_mirror_sides{MirrorFrom::positive_x, MirrorFrom::negative_x};

/// "+x" or "-x".
std::string_view name_of(MirrorFrom side);
/// "Mirror left to right".
std::string_view title_of(MirrorFrom side);

/// Copies one side's weights onto the other, mistakes included, swapping each joint for its twin. Points on
/// the centre line get equal weights for twin joints. Returns how many points on the far side have no twin to
/// copy.
std::size_t mirror_weights(Weights& weights, const Surface& surface, const Symmetry& symmetry,
                           MirrorFrom from);

} // namespace weightroom
