#pragma once

// When a performer's feet are down. Only engine/motion includes this.

#include "engine/motion/physique.h"
#include "engine/motion/take.h"

namespace weightroom::motion {

/// Step `n` is the passage from frame `n` to the next.
using Steps = std::vector<bool>;

/// Frames, both ends included.
struct FrameSpan {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// The frames that each run of marked steps passes through.
std::vector<FrameSpan> spans_of(const Steps& steps);

/// The value that a tenth lie below: the floor, with a capture's glitches left out.
float usual_low(std::vector<float> values);

/// Of a leg's length. A foot that rests no higher than this is on the floor, and not on a stair.
inline constexpr float floor_share = 0.12F;

struct FootContacts {
    Steps ankle; ///< Whether it stays put.
    Steps ball;
    float ankle_floor = 0;     ///< The ankle's height in the take, when the foot stands flat.
    Vec3 sole_up = upward;     ///< The direction of the rest pose that then points up.
    std::vector<float> height; ///< In each frame, of the lower of the two above its floor, in legs' lengths.
    std::vector<float> travel; ///< Up to each frame, of the ankle, likewise.

    /// The steps in which both stay put, and those in which either does.
    Steps flat() const;
    Steps down() const;
};

/// The body has legs.
Sided<FootContacts> find_contacts(const Physique& body, const Take& take);

/// The same contacts, as they apply to another leg. No frame is in two of them.
std::vector<Footfall> footfalls_of(const FootContacts& contacts, const LimbJoints& leg);

} // namespace weightroom::motion
