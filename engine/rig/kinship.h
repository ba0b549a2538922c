#pragma once

#include <vector>

#include "engine/skeleton.h"

namespace weightroom {

/// How joints are related in the hierarchy. The skeleton outlives this.
class Kinship {
public:
    explicit Kinship(const Skeleton& skeleton);

    /// The joints whose turning moves one of the two and not the other: first `a` and those above it, then
    /// `b` and those above it.
    std::vector<JointId> between(JointId a, JointId b) const;
    /// 1 from a joint to its parent, 2 to its sibling.
    int steps(JointId a, JointId b) const { return static_cast<int>(between(a, b).size()); }

private:
    const Skeleton& skeleton_;
    std::vector<int> depths_;
};

} // namespace weightroom
