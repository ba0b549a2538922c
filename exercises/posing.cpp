#include <algorithm>

#include "exercises/judge.h"
#include "exercises/movements.h"

namespace weightroom {
namespace {

/// The movement that was last turned is the one at hand, however it was turned.
void follow_movement(Judge& judge, const Pose& was) {
    const std::vector<Turn>& turns = judge.attempt.movements();
    for (std::size_t ahead = 0; ahead < turns.size(); ++ahead) {
        const std::size_t index = (judge.record.movement + ahead) % turns.size();
        const float degrees = judge.bench.pose().degrees(turns[index].joint, turns[index].axis);
        if (degrees != 0 && degrees != was.degrees(turns[index].joint, turns[index].axis)) {
            judge.record.movement = index;
            return;
        }
    }
}

} // namespace

Outcome rule(Judge& judge, const action::SetPose& pose) {
    const Pose was = judge.bench.pose();
    perform(judge.bench, pose);
    follow_movement(judge, was);
    auto& travel = judge.record.travel;
    const Pose judged = among_first(judge.bench.pose(), judge.bench.at_start().body().skeleton.size());
    for (const auto& entry : judged.turned()) {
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

Outcome rule(Judge& judge, const action::Sweep& sweep) {
    std::optional<Turn> movement = judge.attempt.movement();
    if (!movement) {
        return refusal("There is no fault to sweep for. Plant one first.");
    }
    const auto named = [&](const Turn& turn) {
        return turn.joint == sweep.joint.value_or(movement->joint) &&
               turn.axis == sweep.axis.value_or(turn.axis);
    };
    const std::vector<Turn>& turns = judge.attempt.movements();
    if (!named(*movement)) {
        const auto other = std::ranges::find_if(turns, named);
        if (other == turns.end()) {
            return refusal("That is not one of this lesson's movements. Turn the joint with a pose instead.");
        }
        movement = *other;
        judge.record.movement = static_cast<std::size_t>(other - turns.begin());
    }
    return rule(judge, action::SetPose{swept(judge.attempt, judge.bench.pose(), *movement)});
}

Outcome rule(Judge& /*judge*/, const action::MovePlayhead& /*move*/) {
    return refusal(R"(A file's clips play in the Sandbox. In a lesson, use "play".)");
}

} // namespace weightroom
