#pragma once

// How one joint's weight lies on the skin. A sound joint's weight is one hill: it stands on the joint's own
// skin and only falls from there.

#include <vector>

#include "engine/body.h"

namespace weightroom {

/// Each list has an entry for each point.
struct Spread {
    JointId joint = 0;
    std::vector<float> weight;
    std::vector<float> held; ///< The most weight that is kept all along some path from the joint's own skin.
    std::vector<float> gap;  ///< The length of the shortest way from that skin, where the point has weight.
};

/// `by_point` is normalised; an empty row is no obstacle to a path. Gaps are measured up to `farthest`, and
/// are that from there on. The lists are empty for a joint with no weight.
Spread spread_of(const Body& body, const Weights& by_point, const IndexLists& neighbours, JointId joint,
                 float farthest);

} // namespace weightroom
