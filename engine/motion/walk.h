#pragma once

// A walk toward +Z, for any number of legs.

#include "engine/motion/take.h"

namespace weightroom {

/// Joints from the hip to the foot.
using Leg = std::vector<JointId>;

/// The limbs that stand on the ground, from front to back, left before right.
std::vector<Leg> find_legs(const Mesh& mesh, const Skeleton& skeleton);

/// Which legs step together: every other one, one after another from back to front, or all at once. A wave
/// keeps each foot down for longer than the gait's duty, if it must, so that only one is ever up.
enum class GaitPattern : std::uint8_t { alternating, wave, together };
inline constexpr std::array all_gait_patterns{GaitPattern::alternating, GaitPattern::wave,
                                              GaitPattern::together};
std::string_view name_of(GaitPattern pattern);

struct Gait {
    GaitPattern pattern = GaitPattern::alternating;
    /// The body's travel in one cycle, in legs' lengths. Up to 2, which is out of reach.
    float stride = 0.6F;
    float lift = 0.12F;     ///< How high a foot is raised, likewise.
    float duty = 0.62F;     ///< The share of a cycle for which a foot is down.
    float seconds = 1.1F;   ///< Of one cycle.
    bool plant_feet = true; ///< Without IK the legs only swing, as hand-keyed ones do.
    bool operator==(const Gait&) const = default;
};

/// Throws InputError unless the stride is from 0 to 2, the lift from 0 to 1, the duty from 0.1 to 0.95, and
/// the seconds from 0.2 to 10.
void check_gait(const Gait& gait);

/// A few whole cycles. Throws InputError when there are fewer than two legs, and as `check_gait` does.
Take walk(const Mesh& mesh, const Skeleton& skeleton, const Gait& gait);

/// The fewest feet that are down in any one frame.
std::size_t fewest_feet_down(const Take& take);

} // namespace weightroom
