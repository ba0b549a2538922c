#pragma once

// Every place that some profile puts a joint at, worked out from the markers and the mesh.

#include "engine/autorig/figure.h"
#include "engine/autorig/markers.h"

namespace weightroom::autorig {

enum class Site : std::uint8_t {
    ground,       ///< Under the pelvis.
    above_ground, ///< A little way up from there.
    seat,         ///< Between the hips, a little below them.
    pelvis,
    sacrum, ///< Just above the pelvis.
    waist,
    ribs,
    chest,
    upper_chest,
    neck,
    mid_neck,
    head,
    crown,
    above_crown,
    face,
    before_face,
    collar,
    shoulder,
    mid_upper_arm,
    elbow,
    mid_forearm,
    wrist,
    knuckles,
    hand_end,
    hip,
    mid_thigh,
    knee,
    mid_shin,
    ankle,
    instep,
    ball,
    toe_end,
    beyond_toe,
    metacarpal, ///< One for each finger but the thumb.
    digit,      ///< Three for each finger.
};

/// Three joints and a tip.
using DigitLine = std::array<Vec3, 4>;
/// From the thumb to the little finger.
using Digits = std::array<std::optional<DigitLine>, 5>;

/// For one side of the body. Those of the centre line are in both.
struct Landmarks {
    std::map<Site, Vec3> sites;
    Digits digits;
};

/// The left's, and the right's. No doubt blocks the markers.
std::array<Landmarks, 2> find_landmarks(const Surface& surface, const Markers& markers, bool fingers,
                                        Task& task);

/// None for a mitten or a fist. `hand` and `volume` are rough measures of it.
Digits find_digits(const Surface& surface, const Bounds& hand, float volume, Vec3 elbow, Vec3 wrist);

} // namespace weightroom::autorig
