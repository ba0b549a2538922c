#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"
#include "exercises/gates.h"
#include "exercises/judge.h"

namespace weightroom {
namespace {

/// An edit is a setback when the faulty skin grows by more than this factor, and by more than a few points.
constexpr float setback_ratio = 1.15F;
constexpr float setback_points = 5;

float faulty_points(const Record& record) {
    std::size_t count = 0;
    for (const Gate& gate : record.gates) {
        count += gate.faulty_points;
    }
    return static_cast<float>(count);
}

/// Whether the tool is usually meant for the whole mesh.
bool tidies(Tool tool) {
    return tool == Tool::mirror || tool == Tool::limit || tool == Tool::normalize || tool == Tool::clean ||
           tool == Tool::weld;
}

/// Checks the gates again after `cause`, and adds to the reply what that opened or closed.
Outcome recheck(Judge& judge, const std::string& cause, std::string reply) {
    Outcome outcome{Tone::plain, std::move(reply)};
    std::vector<Gate> gates = check_gates(judge.attempt);
    for (std::size_t index = 0; index < gates.size(); ++index) {
        const Gate& was = judge.record.gates[index];
        if (!gates[index].holds) {
            gates[index].reopened_by = was.holds ? cause : was.reopened_by;
        }
        // During a goal the gates are not on screen yet.
        if (was.holds && !gates[index].holds && judge.attempt.step() != Step::reach) {
            outcome.reply += fmt::format(" That reopened “{}”.", title_of(was.kind));
        }
    }
    judge.record.gates = std::move(gates);
    if (judge.attempt.done(Step::fix)) {
        outcome.tone = Tone::success;
        outcome.reply += " Every gate holds.";
    }
    return outcome;
}

} // namespace

Outcome judge_edit(Judge& judge, std::optional<Tool> tool, const std::function<Outcome()>& edit) {
    if (tool && !judge.attempt.lesson().allows(*tool)) {
        return refusal(fmt::format("{} is not one of this lesson's tools.", title_of(*tool)));
    }
    Outcome outcome = edit();
    if (outcome.step.empty()) {
        return outcome;
    }
    const float faulty_before = faulty_points(judge.record);
    Outcome judged = recheck(judge, outcome.step, std::move(outcome.reply));
    outcome.tone = judged.tone;
    outcome.reply = std::move(judged.reply);
    if (tool && tidies(*tool) && !judge.bench.selected().empty() && !judge.attempt.done(Step::fix)) {
        outcome.reply += " It kept to the selection: press Select none to reach the rest.";
    }
    if (tool && faulty_points(judge.record) > setback_ratio * faulty_before + setback_points) {
        outcome.tone = Tone::miss;
        outcome.reply += tool == Tool::mirror
                             ? " It copied the faults onto the good side. Undo, and mirror the other way."
                             : " More skin is faulty than before. Undo takes it back.";
    }
    return outcome;
}

Outcome rule(Judge& judge, const action::SetLimit& limit) {
    if (!judge.attempt.lesson().needs_model()) {
        return refusal("This lesson sets its own limit. It is a setting only on a model of your own.");
    }
    judge.record.limit = limit.count;
    const std::string reply =
        fmt::format("The gates now allow {} a vertex.",
                    counted(static_cast<std::size_t>(limit.count), "influence", "influences"));
    return judge.record.bound ? recheck(judge, fmt::format("A limit of {}", limit.count), reply)
                              : Outcome{Tone::plain, reply};
}

Outcome rule(Judge& judge, const action::MarkDeliberate& mark) {
    if (!judge.attempt.lesson().needs_model()) {
        return refusal(
            "Nothing in this lesson is deliberate. Parts can be marked only on a model of your own.");
    }
    if (trimmed(mark.reason).empty()) {
        return refusal("Say why it is meant to be like that.");
    }
    const Gate& gate = judge.record.gates[static_cast<std::size_t>(mark.gate)];
    if (gate.holds) {
        return refusal("That gate holds, so there is nothing to mark.");
    }
    if (is_guard(mark.gate)) {
        return refusal("That was done by an edit of yours, not by the model's maker. Undo it.");
    }
    const Surface& surface = judge.body().surface;
    const std::vector<PointId> points = excusable_points(judge.attempt, gate);
    if (points.empty()) {
        return refusal("That is the fault that you set out to mend.");
    }
    judge.record.deliberate.push_back({mark.gate, mark.reason, points});
    return recheck(
        judge, "",
        fmt::format("Marked {} as deliberate.", vertices_counted(vertices_of(surface, points).size())));
}

} // namespace weightroom
