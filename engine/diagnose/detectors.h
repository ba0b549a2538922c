#pragma once

// Each kind of fault is one file with two functions, and one line of the table in diagnose.cpp.

#include <span>

#include "engine/diagnose/diagnose.h"

namespace weightroom {

/// What a detector looks at.
struct Patient {
    const Body& body;
    const Weights& weights;  ///< For each vertex, as given.
    const Weights& by_point; ///< For each point, normalised.
};

std::vector<Finding> find_pinches(const Patient& patient);
std::vector<Finding> find_bleeds(const Patient& patient);
std::vector<Finding> find_unweighted(const Patient& patient);

float pinch_showing(const Finding& finding, const Body& body, const Weights& weights,
                    std::span<const Affine> matrices);
float bleed_showing(const Finding& finding, const Body& body, const Weights& weights,
                    std::span<const Affine> matrices);
float unweighted_showing(const Finding& finding, const Body& body, const Weights& weights,
                         std::span<const Affine> matrices);

/// Tries the ends of every range of these joints, and sets the finding's `worst` to the turn that shows it
/// most. Returns how much that is.
float choose_worst_turn(Finding& finding, const Patient& patient, std::span<const JointId> joints);

/// The joint and those above it, `count` at most.
std::vector<JointId> joint_and_ancestors(const Skeleton& skeleton, JointId joint, std::size_t count);

} // namespace weightroom
