#include "engine/plant/plant.h"

#include <algorithm>

#include "engine/edit/tidy.h"
#include "engine/plant/planters.h"

namespace weightroom {
namespace {

/// By FaultKind.
constexpr std::array planters{
    plant_crease,           plant_wide_blend, plant_bleed,          plant_unweighted,
    plant_extra_influences, plant_bad_sums,   plant_lopsided_blend, plant_tear};
static_assert(planters.size() == all_fault_kinds.size());

/// Enough to draw the one suitable joint of a large skeleton.
constexpr int most_tries = 300;

} // namespace

std::string_view name_of(Strength strength) {
    constexpr std::array<std::string_view, all_strengths.size()> names{"faint", "medium", "strong"};
    return names[static_cast<std::size_t>(strength)];
}

float Plot::draw(const ByStrength& ranges) {
    const auto [low, high] = ranges[static_cast<std::size_t>(order.strength)];
    return dice.between(low, high);
}

Influences Plot::within_limit(PointId point, const Influences& row) const {
    Influences kept = limited(row, std::max(order.limit, static_cast<int>(by_point[point].size())));
    normalize(kept);
    return kept;
}

std::optional<PlantedFault> plant_fault(const Body& body, const Weights& weights, const PlantOrder& order) {
    if (weights.empty() || body.skeleton.size() == 0) {
        return std::nullopt;
    }
    Weights by_point = welded_weights(body.surface, weights);
    normalize_weights(by_point);
    Dice dice(order.seed);
    Plot plot{body, by_point, order, dice, weights};
    for (int attempt = 0; attempt < most_tries; ++attempt) {
        const auto joint = planters[static_cast<std::size_t>(order.kind)](plot);
        std::vector<VertexId> changed;
        for (VertexId vertex = 0; joint && vertex < weights.size(); ++vertex) {
            if (plot.weights[vertex] != weights[vertex]) {
                changed.push_back(vertex);
            }
        }
        if (!changed.empty()) {
            return PlantedFault{std::move(plot.weights), std::move(changed), *joint};
        }
    }
    return std::nullopt;
}

Influences with_carried_share(const Influences& row, const std::vector<bool>& carried, float share) {
    const float now = carried_share(row, carried);
    if (now <= 0 || now >= 1) {
        return row;
    }
    Influences result;
    for (const Influence& influence : row) {
        set_weight(result, influence.joint,
                   influence.weight * (carried[influence.joint] ? share / now : (1 - share) / (1 - now)));
    }
    return result;
}

} // namespace weightroom
