#pragma once

// The built-in clips, which take a humanoid's skin to where it fails.

#include "engine/motion/retarget.h"

namespace weightroom {

enum class StressClip : std::uint8_t { walk, squat, reach, fist };
inline constexpr std::array all_stress_clips{StressClip::walk, StressClip::squat, StressClip::reach,
                                             StressClip::fist};

/// "walk", and "Walk".
std::string_view name_of(StressClip clip);
std::string_view title_of(StressClip clip);

/// The clip on this character, on the spot, as a loop. Nothing when it lacks the limbs. It takes a few
/// milliseconds.
std::optional<Take> stress_take(const Mesh& mesh, const Skeleton& skeleton, StressClip clip);

/// The clip as motion capture would give it: travelling, on a taller actor in a T pose, with other names.
Performance stress_performance(StressClip clip);

} // namespace weightroom
