#include "exercises/study.h"

#include "exercises/judge.h"

namespace weightroom {

Skinning skinning_of(const Attempt& /*attempt*/) {
    return {};
}

Pose driven_pose(const Attempt& /*attempt*/, Pose pose) {
    return pose;
}

Outcome rule(Judge& /*judge*/, const action::Switch& /*change*/) {
    return refusal("This lesson has nothing to switch between.");
}

} // namespace weightroom
