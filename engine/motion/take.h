#pragma once

// A take is a motion of one upright skeleton, frame by frame. It knows nothing of a file's nodes, so it
// outlasts edits to the armature.

#include <string>

#include "engine/armature/reshape.h"

namespace weightroom {

/// The frames, both ends included, in which a joint is meant to stay where it is on the ground.
struct Footfall {
    JointId joint = 0;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    bool at_tip = false; ///< The end of its bone stays, where a leg has no joint on the ground.
};

struct Take {
    std::string name;
    float frames_per_second = 30;
    /// At least one. Each has a matrix for each joint, from the bind pose. Joints that were appended to the
    /// skeleton since have none, and follow their parents.
    std::vector<std::vector<Affine>> frames;
    std::vector<Footfall> footfalls;
    /// For a retargeted one: the mean angle between its arms' and legs' bones and the source's.
    std::optional<float> limb_error_degrees;
    /// Whether its frames have the constraints in them already, so that those are not applied again.
    bool solved = false;

    float seconds() const { return static_cast<float>(frames.size() - 1) / frames_per_second; }
};

/// One for each of the skeleton's joints, between frames too. It holds still beyond its ends.
std::vector<Affine> matrices_at(const Take& take, const Skeleton& skeleton, float seconds);

/// After `delete_joint`.
Take renumbered(Take take, const Renumbering& joints);
/// After a turn, a move and an even scale of the whole character.
Take transformed(Take take, const Affine& matrix);

/// The farthest that a joint strays during one of its footfalls, in the skeleton's units.
float foot_slide(const Take& take, const Skeleton& skeleton);

} // namespace weightroom
