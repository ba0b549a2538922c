#pragma once

#include <vector>

#include "engine/region.h"
#include "exercises/attempt.h"

namespace weightroom {

/// The gate that a fault of this kind holds open.
inline GateKind gate_for(FaultKind kind) {
    return kind == FaultKind::unweighted ? GateKind::weighted : GateKind::smooth;
}

/// The entries of the answer key that the learner is asked to mend: all of a lesson's faults, or the chosen
/// one on a learner's own model.
std::vector<const Finding*> faults_to_mend(const Attempt& attempt);

/// What is still wrong with these weights in and around those faults.
std::vector<Finding> open_faults(const Attempt& attempt, const Weights& weights);

/// All six gates, for the present weights. `reopened_by` is left for the caller.
std::vector<Gate> check_gates(const Attempt& attempt);

} // namespace weightroom
