#pragma once

// How one quantity is read and shown.

#include "exercises/readings.h"

namespace weightroom {

inline constexpr float percent = 100;
inline constexpr float centimetres = 100; ///< In a metre, which is glTF's unit.

/// A target, and the turn that it is about.
struct Aim : Turn {
    const Target& target;
};

struct Dial {
    std::string_view name;
    std::string_view title;
    std::string_view unit;
    int decimals;
    Depends depends;
    float (*read)(const Aim&, const Specimen&);
};

/// From Quantity::fixable on.
std::span<const Dial> rigging_dials();

} // namespace weightroom
