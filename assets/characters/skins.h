#pragma once

// The finished skins. Each call builds one anew.

#include "assets/characters/cage.h"

namespace weightroom::modelling {

inline constexpr float stub_length = 0.085F; ///< Of forearm below the close-up hand's wrist.

/// The left half, all in quads.
Cage human_cage();

Mesh hand_skin();

/// `mesh_of(human)`, cut along edge loops into the panels of a UV layout. Every vertex keeps its number, and
/// the copies that the cuts need come after them all.
Mesh seamed_skin(const Cage& human);

/// `mesh_of(human)`, followed by the pieces of its armour and its props.
Mesh armoured_skin(const Cage& human);

/// `mesh_of(human)`, with one edge loop at each elbow and no other for a hand's breadth on either side.
Mesh sparse_skin(Cage human);

Mesh creature_skin();

/// Upright on the origin.
Mesh tube_skin();

} // namespace weightroom::modelling
