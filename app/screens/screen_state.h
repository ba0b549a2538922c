#pragma once

#include <string>

#include "app/widgets/text_box.h"
#include "exercises/attempt.h"

namespace weightroom {

struct Brush {
    static constexpr float smallest = 0.2F;
    static constexpr float largest = 3;

    bool in_hand = false;
    PaintMode mode = PaintMode::add;
    float weight = 0.5F;
    float size = 1; ///< In multiples of the radius that the attempt suggests.
};

inline constexpr int most_influences = 16;
inline constexpr int most_smoothing_passes = 50;

/// What the lesson screen remembers that is no part of the attempt, and so is never judged.
struct ScreenState {
    Camera camera;
    View view = View::shaded;
    bool comparing = false;
    bool wireframe = false;
    bool bones = true;
    JointId joint = 0;         ///< The joint at hand: it is posed, framed and smoothed around.
    JointId painted_joint = 0; ///< Whose weights are shown and painted.

    Brush brush;
    bool smooth_everything = false;
    int smoothing_passes = 10;
    int limit = 4;

    Tone tone = Tone::plain;
    std::string reply;
    TextEdit answer;
};

std::string screen_text(const ScreenState& state);

/// Whatever is missing, damaged or out of range is as it would be for an attempt never opened.
ScreenState read_screen(std::string_view text, const Attempt& attempt);

} // namespace weightroom
