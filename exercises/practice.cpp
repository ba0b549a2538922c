#include "exercises/practice.h"

#include <fmt/core.h>

#include <algorithm>

#include "exercises/editing.h"

namespace weightroom {
namespace {

bool moves_a_lock(const Workbench& bench, const PlantedFault& fault) {
    return std::ranges::any_of(fault.vertices, [&](VertexId vertex) {
        return std::ranges::any_of(bench.locks(), [&](JointId joint) {
            return weight_of(fault.weights[vertex], joint) != weight_of(bench.weights()[vertex], joint);
        });
    });
}

/// With no kind named: the first that the model has a place for, starting from one that the seed chooses.
std::optional<PlantedFault> planted_in(const Workbench& bench, const action::Plant& plant) {
    PlantOrder order;
    order.strength = plant.strength.value_or(order.strength);
    order.seed = static_cast<std::uint32_t>(plant.seed.value_or(0));
    order.limit = plant.limit.value_or(order.limit);
    for (std::size_t tried = 0; tried < (plant.kind ? 1 : all_fault_kinds.size()); ++tried) {
        order.kind = plant.kind.value_or(all_fault_kinds[(order.seed + tried) % all_fault_kinds.size()]);
        if (auto fault = plant_fault(bench.body(), bench.weights(), order)) {
            return fault;
        }
    }
    return std::nullopt;
}

} // namespace

Outcome plant_for_practice(Workbench& bench, const action::Plant& plant) {
    if (std::ranges::all_of(bench.weights(), &Influences::empty)) {
        return refusal("There are no weights to plant a fault in. Bind the model first.");
    }
    std::optional<PlantedFault> fault = planted_in(bench, plant);
    if (!fault) {
        return refusal(plant.kind ? "This model has no place for that kind of fault. Try another kind."
                                  : "This model has no place for a fault. Try one with limbs that bend.");
    }
    if (moves_a_lock(bench, *fault)) {
        return refusal("That fault would change a locked joint. Unlock the joints, or try another seed.");
    }
    const std::string label = plant.kind ? fmt::format("Plant: {}", title_of(*plant.kind)) : "Plant a fault";
    Outcome outcome = commit_edit(bench, std::move(fault->weights), label, "That fault is there already.");
    if (outcome.checkpoint) {
        outcome.reply = "A fault is planted. Hunt it with poses and views. Undo takes it out.";
    }
    return outcome;
}

} // namespace weightroom
