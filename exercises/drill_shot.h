#pragma once

// The movement and the camera of a round, and whether they show a fault fairly.

#include "engine/plant/planters.h"
#include "exercises/drill_glimpse.h"
#include "exercises/drill_round.h"

namespace weightroom::drill {

/// A round with nothing planted yet, and what its camera sees.
struct Shot {
    Round sound;
    std::vector<Vec3> posed; ///< Each vertex, at the end of the movement.
    Glimpse at_rest;
    Glimpse turned;
    float folded = 0; ///< The share of the picture where the sound skin has a hard line of its own making.
};

/// Of one of `turns`. Nothing when the rest of the body hides the joint, or the sound skin itself looks
/// creased from there.
std::optional<Shot> draw_shot(const Subject& subject, std::span<const Turn> turns, const Order& order,
                              Dice& dice);

/// Whether the round's fault is plain enough to see in that shot, and no plainer than its strength should be.
bool shows_fairly(const Body& body, const Shot& shot, const Round& round);

} // namespace weightroom::drill
