#pragma once

// The parts of the left half of the body. Each has a shape, a piece of cage that grows from its neighbour's
// last ring, and relief. The hand is in its own frame, and all else in the human's.

#include "assets/characters/sculpt.h"
#include "assets/characters/slice.h"

namespace weightroom::modelling {

/// The way that the human faces.
inline constexpr Vec3 front{0, 0, 1};

/// Edges round an arm, a wrist and a palm.
inline constexpr std::size_t arm_edges = 18;
/// Edges from the front seam to the back seam, on the trunk, neck and head.
inline constexpr std::size_t trunk_edges = 18;

/// The open rings of the trunk.
struct Sockets {
    Loop neck; ///< A half ring.
    Loop arm;
    Loop leg;
};

Shape trunk_shape();
Sockets add_trunk(Cage& cage);
std::vector<Stroke> trunk_relief();

/// With the neck.
Shape head_shape();
void add_head(Cage& cage, const Loop& neck);
std::vector<Stroke> head_relief();

/// In the forearm's frame.
Shape forearm_shape();
/// With the forearm and the hand.
Shape arm_shape();
void add_arm(Cage& cage, const Loop& socket);
std::vector<Stroke> arm_relief();

/// With the forearm, which it flows into.
Shape hand_shape();
/// `wrist` is already in the cage, where `frame` puts the hand. Nails need more `fingertip_rings`.
void add_hand(Cage& cage, const Loop& wrist, const Affine& frame, int fingertip_rings);
std::vector<Stroke> hand_relief();
/// Nails and creases, which only the close-up has the vertices for.
std::vector<Stroke> close_up_relief();

/// With the foot.
Shape leg_shape();
void add_leg(Cage& cage, const Loop& socket);
std::vector<Stroke> leg_relief();

} // namespace weightroom::modelling
