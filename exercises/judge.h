#pragma once

// What each Action does to an attempt. The rules of one step of the loop share a file.

#include "exercises/attempt.h"

namespace weightroom {

/// An attempt, opened up for one Action. Whatever a rule has changed is dropped if it refuses.
struct Judge {
    const Attempt& attempt;
    Workbench& bench;
    Record& record;
    Task& task;

    const Body& body() const { return bench.body(); }
};

inline Outcome refusal(std::string reason) {
    return {Tone::refused, std::move(reason)};
}

// binding.cpp
Outcome rule(Judge& judge, const action::Bind& bind);
Outcome rule(Judge& judge, const action::Plant& plant);

// posing.cpp
Outcome rule(Judge& judge, const action::SetPose& pose);
Outcome rule(Judge& judge, const action::Sweep& sweep);

// spotting.cpp
Outcome rule(Judge& judge, const action::Spot& spot);
Outcome rule(Judge& judge, const action::Hint& hint);

// fixing.cpp
Outcome rule(Judge& judge, const action::Limit& limit);
Outcome rule(Judge& judge, const action::Normalize& normalize);
Outcome rule(Judge& judge, const action::Mirror& mirror);
Outcome rule(Judge& judge, const action::Smooth& smooth);
Outcome rule(Judge& judge, const action::Fill& fill);
Outcome rule(Judge& judge, const action::Stroke& stroke);
Outcome rule(Judge& judge, const action::Flood& flood);
Outcome rule(Judge& judge, const action::Undo& undo);
Outcome rule(Judge& judge, const action::Redo& redo);
Outcome rule(Judge& judge, const action::SetLimit& limit);
Outcome rule(Judge& judge, const action::MarkDeliberate& mark);

/// Makes these the weights as one undo step, checks the gates, and says what came of it.
Outcome commit_edit(Judge& judge, Weights weights, const std::string& label);

// proving.cpp
Outcome rule(Judge& judge, const action::Screenshot& screenshot);
Outcome rule(Judge& judge, const action::Reflect& reflect);

/// If the "before" picture shows none of the faults to mend, takes it again where the fault was found.
void redraw_blank_before(Judge& judge, Outcome& outcome);

} // namespace weightroom
