#pragma once

#include <array>
#include <string_view>

#include "engine/edit/balance.h"
#include "engine/rig/symmetry.h"

namespace weightroom {

/// A glTF character faces +Z, so its left side is +X. Across another plane, see Symmetry::normal.
enum class MirrorFrom : std::uint8_t { positive_x, negative_x };
inline constexpr std::array all_mirror_sides{MirrorFrom::positive_x, MirrorFrom::negative_x};

/// "+x" or "-x".
std::string_view name_of(MirrorFrom side);
/// "Mirror left to right".
std::string_view title_of(MirrorFrom side);

/// What a mirror could not pair.
struct MirrorReport {
    std::vector<PointId> unpaired; ///< On the far side, with no like skin at their mirror image. They stay.
    /// Joints with no twin whose weight was copied. It went to the twin of the nearest joint above.
    std::vector<JointId> lone_joints;
};

/// Copies one side's weights onto the other, mistakes included, swapping each joint for its twin. A point
/// with no exact twin takes the weights at its mirror image, on the part that mirrors its own. Points on the
/// centre line get equal weights for twin joints, unless one is locked. Doing it again changes nothing.
MirrorReport mirror_weights(Weights& weights, const Surface& surface, const Skeleton& skeleton,
                            const Symmetry& symmetry, MirrorFrom from, const EditRules& rules = {});

/// The report in a sentence or two, each after a space. Empty when all was paired.
std::string report_text(const MirrorReport& report, const Surface& surface, const Skeleton& skeleton);

} // namespace weightroom
