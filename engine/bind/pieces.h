#pragma once

// What each connected part of a surface is: flesh around bones, a cloth over that, or something solid.

#include "engine/bind/limbs.h"
#include "engine/bind/methods.h"

namespace weightroom {

/// For each part, whether it has no bone inside. A few of its points may still glimpse one past its edge, so
/// it is told by how little of it does.
std::vector<bool> blind_parts(const Surface& surface, const std::function<bool(PointId)>& sees_a_bone);
/// The same, by the bones that its points lie over.
std::vector<bool> blind_parts(const Surface& surface, const Territory& territory);

/// Gives each small part that has no bone inside, such as a button, wholly to one joint.
void stiffen_specks(Weights& weights, const BindInput& input);

/// Ties together the rims of parts that meet edge to edge, so that no crack opens between them.
std::vector<Link> stitch_rims(const Surface& surface, const Facing& facing);

/// For each part, the joints whose bones it lies directly around. A part with none is worn or carried.
std::vector<std::vector<JointId>> residents_of(const Surface& surface, std::span<const Slice> slices);

/// What tells a solid piece from a soft one, beside its weights.
struct PieceClues {
    const Facing& facing;
    std::span<const Slice> slices;
    std::span<const Link> stitches;
    std::span<const double> contact; ///< For each point: how firmly it rests on what moves it.
};

/// Gives each solid piece wholly to one joint.
void stiffen_solids(Weights& weights, const BindInput& input, const PieceClues& clues);

} // namespace weightroom
