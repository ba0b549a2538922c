#pragma once

// Rings for a cage, found by slicing the clay, so that the cage starts out on the surface.

#include "assets/characters/cage.h"
#include "assets/characters/clay.h"

namespace weightroom::modelling {

/// Where a ray from inside first leaves the shape.
Vec3 exit_point(const Shape& shape, Vec3 from, Vec3 direction);

/// A plane across a limb, on the way along it.
struct Station {
    Vec3 centre;         ///< Inside the shape.
    Vec3 along{0, 1, 0}; ///< The plane's normal, the way that the cage grows.
    int steps = 1;       ///< How many rings lead here from the station before.
    float crowding = 0;  ///< From 0 to 1: how much a half ring's points gather at its front.
};

/// Evenly spaced rings of `edges` edges, from the first station to the last. `first` points to the middle of
/// a whole ring's closing edge, or to a half ring's first point.
std::vector<Outline> slices(const Shape& shape, const std::vector<Station>& stations, std::size_t edges,
                            Vec3 first, Ring ring = Ring::whole);

/// A finger or toe: its rings from the web to the tip.
using Digit = std::vector<Outline>;

/// Splits a flat ring into digits side by side, and closes their tips. The ring and each digit's rings start
/// at the same side, where the first digit is.
void add_digits(Cage& cage, const Loop& from, const std::vector<Digit>& digits, int steps_to_webs,
                float freedom);

} // namespace weightroom::modelling
