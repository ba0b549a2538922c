#pragma once

// What each Action does to an attempt. The rules of one step of the loop share a file.

#include "exercises/attempt.h"
#include "exercises/editing.h"

namespace weightroom {

/// An attempt, opened up for one Action. Whatever a rule has changed is dropped if it refuses.
struct Judge {
    const Attempt& attempt;
    Workbench& bench;
    Record& record;
    Task& task;

    const Body& body() const { return bench.body(); }
};

// binding.cpp
Outcome rule(Judge& judge, const action::Bind& bind);
Outcome rule(Judge& judge, const action::Plant& plant);

// rig_rules.cpp
Outcome rule(Judge& judge, const action::SetDeforms& choice);
Outcome rule(Judge& judge, const action::MoveJoint& move);
Outcome rule(Judge& judge, const action::Rigging& wrapped);

// posing.cpp
Outcome rule(Judge& judge, const action::SetPose& pose);
Outcome rule(Judge& judge, const action::Sweep& sweep);
Outcome rule(Judge& judge, const action::MovePlayhead& move);

// spotting.cpp
Outcome rule(Judge& judge, const action::Spot& spot);
/// The next hint of the Spot step, or what the first open gate says.
Outcome hint_at_faults(Judge& judge);

// hints.cpp
Outcome rule(Judge& judge, const action::Hint& hint);

// goals.cpp
Outcome rule(Judge& judge, const action::Choose& choice);
/// After every Action that is accepted: notes a goal that it has reached, and adds that to the reply.
void check_goals(Judge& judge, const Action& action, Outcome& outcome);
/// After one that is refused: if a goal asks for that refusal, it is reached, and the Action is accepted.
void check_refusal(Judge& judge, const Action& action, Outcome& outcome);

// study.cpp
Outcome rule(Judge& judge, const action::Switch& change);

// prompting.cpp
Outcome rule(Judge& judge, const action::Prompt& prompt);

// fixing.cpp
Outcome rule(Judge& judge, const action::SetLimit& limit);
Outcome rule(Judge& judge, const action::MarkDeliberate& mark);

/// Runs `edit` if the lesson has the tool. If the weights change it checks the gates, and adds what came of
/// that to the reply.
Outcome judge_edit(Judge& judge, std::optional<Tool> tool, const std::function<Outcome()>& edit);

/// An Action with no rule of its own does what it does on any workbench, and is then judged.
template <BenchAction Kind>
Outcome rule(Judge& judge, const Kind& kind) {
    return judge_edit(judge, tool_needed_by<Kind>(), [&] { return perform(judge.bench, kind); });
}

// proving.cpp
Outcome rule(Judge& judge, const action::Screenshot& screenshot);
Outcome rule(Judge& judge, const action::Reflect& reflect);

/// If the "before" picture shows none of the faults to mend, takes it again where the fault was found.
void redraw_blank_before(Judge& judge, Outcome& outcome);

} // namespace weightroom
