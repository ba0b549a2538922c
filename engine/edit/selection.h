#pragma once

#include <utility>
#include <vector>

#include "engine/ids.h"

namespace weightroom {

/// How much an edit applies to each point of a surface, from 0 to 1. A default Selection is the whole mesh.
class Selection {
public:
    Selection() = default;
    explicit Selection(std::vector<float> strengths) : strengths_(std::move(strengths)) {}
    float strength(PointId point) const { return strengths_.empty() ? 1 : strengths_[point]; }

private:
    std::vector<float> strengths_;
};

struct Body;
struct Surface;

/// `where`, as far as `mask` lets it through.
Selection masked(const Surface& surface, const Selection& where, const Selection& mask);

/// The skin that bends when the joint turns, fading out at its edge.
Selection around_joint(const Body& body, JointId joint);

} // namespace weightroom
