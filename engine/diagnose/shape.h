#pragma once

// What a pose does to the shape of a skin, however it was skinned. `posed` has a place for each vertex.

#include <span>
#include <vector>

#include "engine/body.h"

namespace weightroom {

/// The share of its girth that the limb keeps at its thinnest near the joint. The skin is sliced at rest, and
/// a slice's girth is the root of the area that it encloses. 1 where no slice closes.
float girth_kept(const Body& body, JointId joint, std::span<const Vec3> posed);

/// The most that skin near the joint stands farther from the two bones that meet there than it did at rest,
/// as a share of that distance.
float bulge_at(const Body& body, JointId joint, std::span<const Affine> matrices,
               std::span<const Vec3> posed);

/// For each loose piece, which is each connected part but the largest: how much its edges change in length,
/// as a share of their total. 0 for one that moves as a solid.
std::vector<float> piece_stretches(const Surface& surface, std::span<const Vec3> posed);

} // namespace weightroom
