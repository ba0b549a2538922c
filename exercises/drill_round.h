#pragma once

// One round of "What is wrong here?". The movement and the camera are drawn first, and then faults are
// planted until one shows in them, so the picture is never aimed at the answer.

#include "engine/camera.h"
#include "engine/skin/backend.h"
#include "exercises/drill_rules.h"
#include "exercises/drill_subject.h"

namespace weightroom::drill {

struct Round {
    Order order;
    Turn turn;     ///< The movement goes from rest to this and back.
    Camera camera; ///< For a square picture.
    std::shared_ptr<const Weights> weights;
    SkinMethod method = SkinMethod::linear;
    std::vector<VertexId> place; ///< The fault, on the side that is shown. Empty in a sound round.
    JointId joint = 0;           ///< The joint that bleeds or creases; otherwise the one under the fault.

    /// How the sound rig is skinned in this movement.
    SkinMethod sound_method() const {
        return turn.axis == Axis::twist ? SkinMethod::dual_quaternion : SkinMethod::linear;
    }
};

/// The same order always gives the same round. Nothing when no fair one turns up, as for a crease on a rigid
/// robot. It never moves the joint `avoided`, or its twin. Throws Cancelled.
std::optional<Round> make_round(const Subject& subject, const Order& order, Task& task,
                                std::optional<JointId> avoided = {});

/// The learner's next round, of one of `kinds`. Where the model has no place for a fault of that strength it
/// is strong, and a kind that has no place at all is taken off the list. Throws Cancelled, or InputError
/// when none is left.
Round next_round(const Subject& subject, std::span<const Result> history, std::vector<FaultKind>& kinds,
                 Seed seed, Task& task);

/// A round of the check, counted from 0. No kind comes at the joint where the first sitting had it. `subject`
/// is the built-in human. Throws Cancelled or InputError.
Round check_round(const Subject& subject, int sitting, std::size_t index, Task& task);

/// What the views of count, sum and symmetry are drawn from until the round is answered. They look for their
/// own faults alone, as the audit's lists do: unweighted skin reads as one influence, and a seam as its first
/// side.
Weights weights_for_views(const Subject& subject, const Round& round);

} // namespace weightroom::drill
