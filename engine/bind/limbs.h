#pragma once

// A skeleton as a rigger reads it: each bone is a slice of a limb, as thick as the flesh around it, that
// reaches from a cut at its own joint to a cut at the next.

#include <algorithm>

#include "engine/rig/sightlines.h"
#include "engine/rig/territory.h"

namespace weightroom {

/// A plane across a limb.
struct Cut {
    Vec3 normal; ///< Points down the limb. Zero for no cut.
    /// Under a head, the cut dips by up to `dip` from `throat` forward, to pass under the chin.
    float throat = 0;
    float dip = 0;

    /// How far down the limb from the cut a place is, given from the joint.
    float beyond(Vec3 offset) const {
        constexpr float steepness = 2;
        return dot(offset, normal) + std::clamp(steepness * (offset.z - throat), 0.0F, dip);
    }
};

struct Slice {
    JointId joint = 0;
    Vec3 from;
    Vec3 to;
    Cut first_cut; ///< Through `from`.
    Cut last_cut;  ///< Through `to`, unless the limb ends there.
    float thickness = 0;
    /// It only reaches out from the trunk to one of a pair of limbs, as from the pelvis to a hip.
    bool strut = false;
    /// It hangs from the head, and moves only a patch of the face.
    bool facial = false;
    std::vector<std::uint32_t> hosts;    ///< The parts of the surface that lie directly around it.
    std::vector<std::uint32_t> wrappers; ///< Those, and the parts that lie around them.
};

/// One for each bone of each deforming joint.
std::vector<Slice> slice_limbs(const Surface& surface, const Skeleton& skeleton, const Territory& territory,
                               const Sightlines& lines);

/// For each joint, the thickness of its thickest slice. 0 for a helper.
std::vector<float> joint_thicknesses(std::span<const Slice> slices, JointId joints);

} // namespace weightroom
