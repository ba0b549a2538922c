#pragma once

// What turns a cage into a skin: fitting it to the clay, and then drawing fine relief on it.

#include "assets/characters/cage.h"
#include "assets/characters/clay.h"

namespace weightroom::modelling {

/// Draws the points onto the shape along their normals. For the first `evening_passes` they also slide over
/// it, toward the middle of their neighbours.
void fit(Cage& cage, const Shape& shape, int evening_passes);

/// Takes out ripples a few edges long without shrinking the form (Taubin, "A signal processing approach to
/// fair surface design", 1995).
void polish(Cage& cage, int passes);

struct Ball {
    Vec3 centre;
    float radius = 0;
};

/// Smooths, as a thumb does clay: inside each ball, and wherever a modelled part meets a fitted one.
void soften(Cage& cage, std::span<const Ball> balls);

/// A ridge or a groove, drawn on the skin as seen from one side. It fades toward its ends.
struct Stroke {
    Vec3 start;
    Vec3 middle;
    Vec3 end;
    Vec3 facing;      ///< Toward the viewer. The points need only be roughly placed along this.
    float width = 0;  ///< From its centre line to where it has faded out.
    float height = 0; ///< Negative for a groove.
};

/// The strokes, carried by a frame that does not scale.
std::vector<Stroke> placed(std::vector<Stroke> strokes, const Affine& frame);

/// On a half cage, a stroke that reaches the seam is as high there as anywhere: it is not doubled.
void emboss(Cage& cage, std::span<const Stroke> strokes);

/// Flattens whatever is below y = 0.
void stand_on_ground(Cage& cage);

} // namespace weightroom::modelling
