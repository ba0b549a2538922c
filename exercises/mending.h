#pragma once

// What the learner has been asked to mend, and how much of it is left.

#include <vector>

#include "engine/region.h"
#include "exercises/attempt.h"

namespace weightroom {

/// The gate that a fault of this kind holds open.
inline GateKind gate_for(FaultKind kind) {
    switch (kind) {
        case FaultKind::unweighted:
            return GateKind::weighted;
        case FaultKind::too_many_influences:
        case FaultKind::not_normalized:
            return GateKind::tidy;
        case FaultKind::asymmetric:
            return GateKind::symmetric;
        default:
            return GateKind::smooth;
    }
}

/// Whether the gates look only around the faults to mend, as they must on a model that was never perfect.
inline bool judged_locally(const Lesson& lesson) {
    return lesson.local_gates || lesson.needs_model();
}

/// The entries of the answer key that the learner is asked to mend: all of a lesson's faults, or the chosen
/// one on a learner's own model.
std::vector<const Finding*> faults_to_mend(const Attempt& attempt);

/// What is still wrong with these weights in and around those faults.
std::vector<Finding> open_faults(const Attempt& attempt, const Weights& weights);

/// The same, where the weights' findings and the mending area are already known.
std::vector<Finding> open_among(std::vector<Finding> findings, const Attempt& attempt, const Weights& weights,
                                const Region& area);

/// The faults to mend, and half a limb's radius around them. Counts and sums are mended without reshaping
/// anything, so they are no part of it.
Region mending_area(const Attempt& attempt);

/// The region without what the learner has marked as deliberate for the gate.
Region excused(Region region, const Attempt& attempt, GateKind gate);

/// What fails the gate and may be marked as deliberate: nothing in a lesson, of a guard, or of the chosen
/// fault.
std::vector<PointId> excusable_points(const Attempt& attempt, const Gate& gate);

} // namespace weightroom
