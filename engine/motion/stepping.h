#pragma once

// What every walk shares: when each foot is down, and where it goes. Only engine/motion includes this.

#include "engine/motion/puppet.h"
#include "engine/motion/walk.h"

namespace weightroom::motion {

/// One foot at one moment.
struct Tread {
    float phase = 0; ///< The share of a cycle since it landed.
    bool down = true;
    float share = 0; ///< Of its time on the ground, or else of its time in the air.
    Vec3 offset;     ///< From the middle of its stance, as seen from the body.
};

/// Where the foot goes with no IK: its leg swings from the hip at one length, and tucks up in the air.
inline Vec3 swung(Vec3 hip, Vec3 home, const Tread& tread) {
    return hip + normalized(home + on_the_level(tread.offset) - hip) * distance(home, hip) +
           upward * tread.offset.y;
}

/// How a walk is recorded.
struct Filming {
    std::size_t cycles = 3;
    float frames_per_second = 60; ///< At least.
    bool travels = true;          ///< Otherwise it is on the spot, and has no footfalls.
};

class Stepper {
public:
    /// `lefts` says which side each leg is on, from front to back. Throws InputError for a gait out of range.
    Stepper(const Gait& gait, const std::vector<bool>& lefts, float leg_length, const Filming& filming);

    const Gait& gait() const { return gait_; }
    std::size_t cycle_frames() const { return cycle_frames_; }
    /// How far the body goes while one foot is down.
    float stance_length() const { return gait_.stride * gait_.duty * leg_length_; }
    Tread tread(std::size_t leg, std::size_t frame) const;

    /// One frame of the first cycle, on the spot, and what each foot stands on in it.
    struct Moment {
        Puppet puppet;
        std::vector<std::optional<Footfall>> standing;
    };
    /// Repeats one cycle's moments, and carries them forward.
    Take filmed(const std::vector<Moment>& cycle) const;

private:
    Gait gait_;
    float leg_length_;
    Filming filming_;
    std::size_t cycle_frames_ = 0;
    std::vector<std::size_t> landings_; ///< The frame of a cycle in which each leg lands.
};

/// With a roll from heel to toe, and with the hips, the trunk and the arms that go with it.
Take biped_walk(const Physique& body, const Gait& gait, const Filming& filming);

/// A leg of any number of bones, and the place that it stands on.
struct WalkingLeg {
    Leg joints;
    bool at_tip = false; ///< As in Footfall.
    Vec3 foot;
    float length = 0;
};

std::vector<WalkingLeg> walking_legs(const Physique& body);

} // namespace weightroom::motion
