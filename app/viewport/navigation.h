#pragma once

// How the pointer moves the camera and lays down a stroke. Distances on screen are in pixels.

#include <vector>

#include "engine/camera.h"

namespace weightroom {

inline constexpr float orbit_degrees_per_unit = 0.4F;

/// As though the character were being turned by hand.
Camera orbited(Camera camera, float right_degrees, float down_degrees);

/// Slides the view so that what is at the target's depth moves by these shares of the picture's height.
Camera panned(Camera camera, float right, float down);

/// Moves in by `notches` of the wheel, keeping what is under `pointer` still. `extent` is the model's size,
/// which bounds how near and far the camera goes.
Camera zoomed(Camera camera, float notches, const Ray& pointer, float extent);

/// Part of the way from one camera to another, turning the short way round.
Camera between(const Camera& from, const Camera& to, float share);

/// How many pixels a length covers at that place, in a picture of that height.
float pixels_across(const Camera& camera, Vec3 place, float span, float picture_height);

struct Pixel {
    float x = 0;
    float y = 0;
};

/// Picks places at even steps along a path, however the path is cut into pieces.
class EvenSteps {
public:
    EvenSteps(Pixel start, float step) : last_(start), step_(step), until_next_(step) {}

    /// The places passed on the way to `to`.
    std::vector<Pixel> advance(Pixel to);

private:
    Pixel last_;
    float step_;
    float until_next_;
};

} // namespace weightroom
