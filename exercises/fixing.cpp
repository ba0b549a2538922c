#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/diagnose.h"
#include "engine/edit/fill.h"
#include "engine/edit/smooth.h"
#include "engine/edit/tidy.h"
#include "engine/text.h"
#include "exercises/gates.h"
#include "exercises/judge.h"

namespace weightroom {
namespace {

/// An edit is a setback when the faulty skin grows by more than this factor, and by more than a few points.
constexpr float setback_ratio = 1.25F;
constexpr float setback_points = 5;

float faulty_points(const Record& record) {
    std::size_t count = 0;
    for (const Gate& gate : record.gates) {
        count += gate.faulty_points;
    }
    return static_cast<float>(count);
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
        if (was.holds && !gates[index].holds) {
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

/// Applies `change` to a copy of the weights, if the lesson has the tool. `idle` is the reply when nothing
/// changes.
template <typename Change>
Outcome use_tool(Judge& judge, Tool tool, const std::string& label, std::string_view idle, Change change) {
    const auto& tools = judge.attempt.lesson().tools;
    if (std::find(tools.begin(), tools.end(), tool) == tools.end()) {
        return refusal(fmt::format("{} is not one of this lesson's tools.", title_of(tool)));
    }
    Weights weights = judge.bench.weights();
    const std::string remark = change(weights);
    const float faulty_before = faulty_points(judge.record);
    Outcome outcome = commit_edit(judge, std::move(weights), label);
    outcome.reply = (outcome.checkpoint ? outcome.reply : std::string(idle)) + remark;
    if (faulty_points(judge.record) > setback_ratio * faulty_before + setback_points) {
        outcome.tone = Tone::miss;
        outcome.reply += tool == Tool::mirror
                             ? " It copied the faults over your repair. Undo, and mirror the other way."
                             : " More skin is faulty than before. Undo takes it back.";
    }
    return outcome;
}

Outcome use_brush(Judge& judge, const Paint& paint, const Selection& where, std::string_view verb) {
    const std::string& joint = judge.body().skeleton[paint.joint].name;
    const bool smoothing = paint.mode == PaintMode::smooth;
    const std::string label = smoothing ? fmt::format("{} (smooth)", verb)
                                        : fmt::format("{} {} ({})", verb, joint, name_of(paint.mode));
    const std::string idle =
        paint.mode == PaintMode::subtract
            ? fmt::format("That changed nothing: there was no weight of {} to take.", joint)
            : "That changed nothing.";
    return use_tool(judge, Tool::paint, label, idle, [&](Weights& weights) {
        const Body& body = judge.body();
        const std::vector<PointId> stuck = paint_weights(weights, body.surface, paint, where);
        const JointId home = commonest_home(body, stuck);
        if (stuck.empty()) {
            return std::string();
        }
        return fmt::format(" On {} there is no other joint to take the weight.{}",
                           vertices_counted(stuck.size()),
                           home == paint.joint
                               ? ""
                               : fmt::format(" Undo, or paint {} there with Add.", body.skeleton[home].name));
    });
}

} // namespace

Outcome commit_edit(Judge& judge, Weights weights, const std::string& label) {
    const Edit* edit = judge.bench.edit(std::move(weights), judge.record.next_checkpoint, label);
    if (edit == nullptr) {
        return {};
    }
    Outcome outcome =
        recheck(judge, label, fmt::format("{} changed {}.", label, vertices_counted(edit->vertices.size())));
    outcome.checkpoint = judge.record.next_checkpoint++;
    return outcome;
}

Outcome rule(Judge& judge, const action::Limit& limit) {
    return use_tool(judge, Tool::limit, fmt::format("Limit to {}", limit.count),
                    "No vertex was over that limit.", [&](Weights& weights) {
                        limit_influences(weights, limit.count, judge.body().surface, judge.body().symmetry);
                        return "";
                    });
}

Outcome rule(Judge& judge, const action::Normalize& /*normalize*/) {
    return use_tool(judge, Tool::normalize, "Normalise", "Every weighted vertex already sums to 1.",
                    [](Weights& weights) {
                        normalize_weights(weights);
                        const bool bare = std::any_of(weights.begin(), weights.end(),
                                                      [](const Influences& row) { return row.empty(); });
                        return bare ? " It can do nothing for a vertex with no weight." : "";
                    });
}

Outcome rule(Judge& judge, const action::Mirror& mirror) {
    const std::string label(title_of(mirror.from));
    return use_tool(judge, Tool::mirror, label, "There was nothing to copy across.", [&](Weights& weights) {
        const std::size_t unpaired =
            mirror_weights(weights, judge.body().surface, judge.body().symmetry, mirror.from);
        return unpaired == 0 ? "" : fmt::format(" {} had no twin to copy from.", vertices_counted(unpaired));
    });
}

Outcome rule(Judge& judge, const action::Smooth& smooth) {
    const Body& body = judge.body();
    const std::string label =
        smooth.around ? "Smooth around " + body.skeleton[*smooth.around].name : "Smooth everywhere";
    return use_tool(judge, Tool::smooth, label, "The weights there are already even.", [&](Weights& weights) {
        smooth_weights(weights, body.surface, smooth.iterations,
                       smooth.around ? around_joint(body, *smooth.around) : Selection());
        return "";
    });
}

Outcome rule(Judge& judge, const action::Fill& /*fill*/) {
    return use_tool(judge, Tool::fill, "Fill", "Every vertex already has weight.", [&](Weights& weights) {
        fill_unweighted(weights, judge.body().surface, judge.body().skeleton);
        return "";
    });
}

Outcome rule(Judge& judge, const action::Stroke& stroke) {
    return use_brush(judge, stroke.paint, stroke_coverage(judge.body().surface, stroke.dabs, stroke.radius),
                     "Paint");
}

Outcome rule(Judge& judge, const action::Flood& flood) {
    return use_brush(judge, flood.paint, {}, "Flood");
}

Outcome rule(Judge& judge, const action::Undo& /*undo*/) {
    const Edit* last = judge.bench.next_undo();
    if (last == nullptr) {
        return refusal("There is nothing to undo.");
    }
    judge.bench.undo();
    return recheck(judge, "Undo of " + last->label, fmt::format("Undid {}.", last->label));
}

Outcome rule(Judge& judge, const action::Redo& /*redo*/) {
    const Edit* next = judge.bench.next_redo();
    if (next == nullptr) {
        return refusal("There is nothing to redo.");
    }
    judge.bench.redo();
    return recheck(judge, next->label, fmt::format("Redid {}.", next->label));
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
