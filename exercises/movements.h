#pragma once

// What a lesson's movements are called, how they are seen, and which of them shows a fault.

#include "exercises/attempt.h"

namespace weightroom {

/// The share of each of the lesson's movements that must be posed through.
inline float enough_range_for(const Lesson& lesson) {
    // A hair under the usual nine tenths, so that exactly that much is not lost to rounding.
    constexpr float usually_enough = 0.8999F;
    return usually_enough + (lesson.thresholds.range - Thresholds{}.range);
}

/// "Bend knee". The side or the joint's name follows where that would not tell it from the others.
std::string movement_title(const Attempt& attempt, const Turn& turn);

/// The lesson's camera for that movement, or else the whole model.
Camera camera_for(const Attempt& attempt, const Turn& turn);

/// How near the before picture, which has been taken, comes to the worst pose. Nothing when it shows that.
std::optional<float> before_picture_shortfall(const Attempt& attempt);

/// The pose with the movement at its far end, and the lesson's other movements at rest. Its twin stays, so
/// that the two sides can be compared.
Pose swept(const Attempt& attempt, Pose pose, const Turn& turn);

/// Of the lesson's movements, the one that shows the finding most. Nothing when none shows it.
std::optional<Turn> movement_showing(const Attempt& attempt, const Weights& weights, const Finding& finding);

} // namespace weightroom
