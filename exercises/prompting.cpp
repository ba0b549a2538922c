// Running a request, and the agent's report on it.

#include <fmt/core.h>

#include <algorithm>

#include "engine/diagnose/audit.h"
#include "engine/text.h"
#include "exercises/judge.h"
#include "exercises/prompt.h"

namespace weightroom {
namespace {

/// A line for each kind that is counted. If one kind was asked for, its vertices become `marked`.
std::string counts(const Workbench& bench, const Count& count, int limit, std::vector<VertexId>& marked) {
    const Audit audit = audit_weights(bench.weights(), bench.body().surface, bench.body().symmetry, limit);
    struct Tally {
        FaultKind kind;
        std::string title;
        const std::vector<VertexId>& vertices;
    };
    std::string lines;
    for (const Tally& tally :
         {Tally{FaultKind::unweighted, "With no weight", audit.unweighted},
          Tally{FaultKind::too_many_influences, fmt::format("With more than {} influences", limit),
                audit.over_limit},
          Tally{FaultKind::not_normalized, "With a sum that is not 1", audit.not_normalized},
          Tally{FaultKind::asymmetric, "Unlike the other side", audit.asymmetric},
          Tally{FaultKind::torn_seam, "On a torn seam", audit.torn_seam}}) {
        if (count.of.value_or(tally.kind) == tally.kind) {
            lines += fmt::format("{}: {}.\n", tally.title, vertices_counted(tally.vertices.size()));
        }
        if (count.of == tally.kind) {
            marked = tally.vertices;
        }
    }
    return lines;
}

} // namespace

Outcome run_prompt(Workbench& bench, const action::Prompt& prompt, const PromptSetting& setting,
                   const PromptBinder& binder) {
    const ParsedPrompt parsed = parse_prompt(prompt.text, bench.body(), setting);
    if (parsed.errands.empty()) {
        return refusal(parsed.remarks.empty()
                           ? "The prompt box found nothing to do in that. Try “limit to 4, normalise”."
                           : parsed.remarks.front());
    }
    Workbench trial = bench;
    int limit = setting.limit;
    std::string report;
    std::vector<VertexId> marked;
    for (const Errand& errand : parsed.errands) {
        const auto run = [&]<typename Work>(const Work& work) {
            if constexpr (std::is_same_v<Work, Count>) {
                report += counts(trial, work, limit, marked);
            } else {
                const std::size_t edits = trial.edits_done();
                if constexpr (std::is_same_v<Work, action::Bind>) {
                    trial.edit(binder(trial), errand.title);
                } else {
                    perform(trial, work);
                }
                const std::size_t changed =
                    trial.edits_done() > edits ? trial.next_undo()->vertices.size() : 0;
                report += fmt::format("{}: {} changed.\n", errand.title, vertices_counted(changed));
            }
        };
        std::visit(run, errand.work);
        if (const auto* limited = std::get_if<action::Limit>(&errand.work)) {
            limit = limited->count;
        }
    }
    Outcome outcome = commit_edit(bench, trial.weights(), "Prompt", "");
    outcome.tone = Tone::success;
    outcome.reply = report + "All done, with no errors. The rig is ready to animate!";
    outcome.marked = std::move(marked);
    return outcome;
}

PromptSetting prompt_setting(const Attempt& attempt) {
    PromptSetting setting{.limit = attempt.record().limit};
    if (const auto movement = attempt.movement()) {
        setting.at_hand = movement->joint;
    }
    std::ranges::copy_if(all_tools, std::back_inserter(setting.withheld),
                         [&](Tool tool) { return !attempt.lesson().allows(tool); });
    return setting;
}

Outcome rule(Judge& judge, const action::Prompt& prompt) {
    std::optional<Outcome> reported;
    const Outcome judged = judge_edit(judge, Tool::prompt, [&] {
        reported = run_prompt(judge.bench, prompt, prompt_setting(judge.attempt), [](const Workbench& bench) {
            return confined(bench, bench.starting_weights());
        });
        return *reported;
    });
    // The agent has the last word. The gates tell the truth.
    return reported.value_or(judged);
}

} // namespace weightroom
