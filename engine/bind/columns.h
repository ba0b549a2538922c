#pragma once

// Weights are kept point by point, and solved joint by joint.

#include "engine/bind/task_part.h"
#include "engine/weights.h"

namespace weightroom {

struct PointWeight {
    PointId point = 0;
    float weight = 0;
};

/// One joint's weights.
using Column = std::vector<PointWeight>;

/// One for each joint up to the last that has any weight.
std::vector<Column> columns_of(const Weights& rows);

/// Solves the joints on all cores, and gathers their columns into rows that sum to 1. A point that no joint
/// reaches takes its row of `fallback`.
Weights solve_each_joint(std::size_t joints, const std::function<Column(JointId)>& solve,
                         const Weights& fallback, const TaskPart& stage);

} // namespace weightroom
