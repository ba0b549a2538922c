#include <algorithm>

#include "exercises/judge.h"

namespace weightroom {

Outcome rule(Judge& judge, const action::SetPose& pose) {
    perform(judge.bench, pose);
    auto& travel = judge.record.travel;
    for (const auto& entry : judge.bench.pose().turned()) {
        const JointId joint = entry.first;
        for (const Axis axis : all_axes) {
            const float degrees = judge.bench.pose().degrees(joint, axis);
            auto known = std::find_if(travel.begin(), travel.end(),
                                      [&](const Travel& t) { return t.joint == joint && t.axis == axis; });
            if (known == travel.end()) {
                known = travel.insert(travel.end(), {joint, axis});
            }
            known->least = std::min(known->least, degrees);
            known->most = std::max(known->most, degrees);
        }
    }
    return {};
}

Outcome rule(Judge& judge, const action::Sweep& /*sweep*/) {
    const auto movement = judge.attempt.movement();
    if (!movement) {
        return refusal("There is no fault to sweep for. Plant one first.");
    }
    Pose pose = judge.bench.pose();
    pose.set(movement->joint, movement->axis, movement->degrees);
    return rule(judge, action::SetPose{pose});
}

Outcome rule(Judge& /*judge*/, const action::MovePlayhead& /*move*/) {
    return refusal("A lesson has no clips. They play in the Sandbox.");
}

} // namespace weightroom
