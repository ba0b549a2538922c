// The Actions that give the selection whole new rows.

#include <fmt/core.h>

#include "engine/edit/transfer.h"
#include "engine/error.h"
#include "engine/text.h"
#include "exercises/editing.h"

namespace weightroom {
namespace {

Outcome needs_selection(std::string_view tool) {
    return refusal(fmt::format("{} works on a selection. Select some vertices first.", tool));
}

} // namespace

Influences sample_selection(const Workbench& bench) {
    return mean_weights(bench.body().surface, bench.weights(), selected_region(bench));
}

Outcome perform(Workbench& bench, const action::Hammer& /*hammer*/) {
    if (bench.selected().empty()) {
        return needs_selection("Hammer");
    }
    const Surface& surface = bench.body().surface;
    Weights weights = bench.weights();
    const std::vector<VertexId> left =
        vertices_of(surface, hammer_weights(weights, surface, selected_region(bench)));
    Outcome outcome =
        commit_edit(bench, confined(bench, std::move(weights)), "Hammer", "That changed nothing.");
    if (!left.empty()) {
        outcome.reply += fmt::format(" Around {} there is no unselected, weighted skin to take weights from.",
                                     vertices_counted(left.size()));
        outcome.marked = left;
    }
    return outcome;
}

Outcome perform(Workbench& bench, const action::Chisel& chisel) {
    if (bench.selected().empty()) {
        return needs_selection("Chisel");
    }
    Weights weights = bench.weights();
    chisel_weights(weights, bench.body().surface, selected_region(bench), chisel.settings);
    return commit_edit(bench, confined(bench, std::move(weights)), "Chisel",
                       "The weights there are already even.");
}

Outcome perform(Workbench& bench, const action::Paste& paste) {
    if (bench.selected().empty()) {
        return needs_selection("Paste");
    }
    Influences row = paste.weights;
    if (bench.rules().normalize) {
        normalize(row);
    }
    return commit_edit(bench, confined(bench, Weights(bench.weights().size(), row)), "Paste",
                       "The selection has those weights already.");
}

Outcome perform(Workbench& bench, const action::TransferWeights& transfer) {
    if (!transfer.source) {
        return refusal(
            "An Action cannot open a file. Choose the model in the Sandbox, or use edit --transfer.");
    }
    try {
        Transfer result = transfer_weights(bench.body(), *transfer.source);
        const std::string remark = report_text(result);
        Outcome outcome =
            commit_edit(bench, confined(bench, std::move(result.weights)), "Transfer from " + transfer.from,
                        "Those are the present weights already.");
        outcome.reply += remark;
        return outcome;
    } catch (const InputError& error) {
        return refusal(fmt::format("{}: {}", transfer.from, error.what()));
    }
}

} // namespace weightroom
