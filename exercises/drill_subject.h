#pragma once

// A model made ready for drills: weights with no fault of their own to compete with a planted one, and the
// movements in which that holds.

#include <memory>

#include "engine/body.h"
#include "engine/pose.h"

namespace weightroom::drill {

/// The most influences that a vertex may have in a drill.
inline constexpr int influence_limit = 4;

struct Subject {
    /// The model's own surface, split along seams of our choosing, so that any model can tear.
    std::shared_ptr<const Body> body;
    /// Filled, welded, mirrored, limited and normalised: every view finds them clean.
    std::shared_ptr<const Weights> weights;
    /// Never empty. A twist wrings the limb beyond its range, so a sound rig takes it with dual quaternions.
    std::vector<Turn> movements;
};

/// Whether the limb goes nearly straight on through the joint, as at an elbow and not at a shoulder.
bool runs_straight(const Skeleton& skeleton, JointId joint);

/// Binds the model first if `weights` has none. Throws Cancelled, or InputError when nothing in the model can
/// be drilled on.
Subject make_subject(Body body, Weights weights, Task& task);

} // namespace weightroom::drill
