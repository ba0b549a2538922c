#pragma once

#include <optional>
#include <vector>

#include "engine/ids.h"

namespace weightroom {

struct Body;
struct Surface;

/// How much an edit applies to each point of a surface, from 0 to 1. A default Selection is the whole mesh.
class Selection {
public:
    struct Entry {
        PointId point = 0;
        float strength = 0;
    };

    Selection() = default;
    /// One for each point.
    explicit Selection(std::vector<float> strengths) : strengths_(std::move(strengths)) {}
    /// Only these points, at a cost that does not depend on the mesh. One that is named twice gets the more.
    static Selection of(std::vector<Entry> entries);

    float strength(PointId point) const {
        return few_ ? strength_among_few(point) : strengths_.empty() ? 1 : strengths_[point];
    }
    /// Those with any strength, in order.
    std::vector<Entry> entries(const Surface& surface) const;

private:
    float strength_among_few(PointId point) const;

    std::vector<float> strengths_;
    std::optional<std::vector<Entry>> few_; ///< In order.
};

/// `where`, as far as `mask` lets it through.
Selection masked(const Surface& surface, const Selection& where, const Selection& mask);

/// The stronger of the two at each point.
Selection joined(const Surface& surface, const Selection& a, const Selection& b);

/// The skin that bends when the joint turns, fading out at its edge.
Selection around_joint(const Body& body, JointId joint);

} // namespace weightroom
