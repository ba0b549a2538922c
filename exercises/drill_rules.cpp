#include "exercises/drill_rules.h"

#include <algorithm>
#include <limits>

#include "engine/plant/planters.h"
#include "exercises/sights.h"

namespace weightroom::drill {
namespace {

constexpr int rights_to_climb = 2;

/// What a mistake still counts for after each later round of its label: a half after three.
constexpr float fading = 0.8F;
/// A kind that is always missed comes up this many times as often as one that never is.
constexpr float most_favour = 6;
/// A fault that has a view of its own is quicker to learn, and starts with this share of the others' turns.
constexpr float own_view_share = 0.5F;
/// The share of sound rounds, for a learner who raises no false alarm and for one who always does.
constexpr float least_sound = 0.17F;
constexpr float most_sound = 0.35F;

/// For each label, from 0 to 1: the learner's confusion matrix off its diagonal, summed along the label's row
/// and half its column, with old rounds fading. One that has not been met yet starts half-way.
std::array<float, label_count> troubles(std::span<const Result> history) {
    std::array<float, label_count> trouble{};
    trouble.fill(0.5F);
    trouble[index_of(std::nullopt)] = 0;
    for (const Result& result : history) {
        const bool right = is_right(result.truth, result.said);
        const float doubt = !right ? 1 : result.guessed ? 0.5F : 0;
        float& own = trouble[index_of(result.truth)];
        own = std::lerp(doubt, own, fading);
        if (!right && result.said) {
            float& other = trouble[index_of(result.said)];
            other = std::lerp(1.0F, other, (1 + fading) / 2);
        }
    }
    return trouble;
}

} // namespace

View view_for(FaultKind kind) {
    return own_view(kind).value_or(View::shaded);
}

bool is_right(Label truth, Label said) {
    return said == truth || (truth == FaultKind::volume_loss && said == FaultKind::pinch);
}

std::array<Standing, label_count> standings(std::span<const Result> history) {
    std::array<Standing, label_count> all{};
    std::array<int, label_count> runs{};
    std::array<std::array<int, label_count>, label_count> mistakes{};
    for (const Result& result : history) {
        const std::size_t row = index_of(result.truth);
        Standing& standing = all[row];
        ++standing.asked;
        if (!is_right(result.truth, result.said)) {
            standing.level = std::max(1, standing.level - 1);
            runs[row] = 0;
            if (++mistakes[row][index_of(result.said)] >= mistakes[row][index_of(standing.mistaken_for)]) {
                standing.mistaken_for = result.said;
            }
            continue;
        }
        ++standing.right;
        if (!result.guessed && ++runs[row] == rights_to_climb) {
            standing.level = std::min(top_level, standing.level + 1);
            runs[row] = 0;
        }
    }
    return all;
}

Order next_order(std::span<const Result> history, std::span<const FaultKind> kinds, Seed seed) {
    const auto trouble = troubles(history);
    std::vector<float> running;
    float total = 0;
    for (const FaultKind kind : kinds) {
        total += (view_for(kind) == View::shaded ? 1 : own_view_share) *
                 std::lerp(1.0F, most_favour, trouble[index_of(kind)]);
        running.push_back(total);
    }
    Dice dice(seed);
    const auto drawn = std::upper_bound(running.begin(), running.end() - 1, dice.between(0, total));
    const FaultKind kind = kinds[static_cast<std::size_t>(drawn - running.begin())];
    const int level = standings(history)[index_of(kind)].level;
    const bool sound =
        dice.between(0, 1) < std::lerp(least_sound, most_sound, trouble[index_of(std::nullopt)]);
    // With this seed again, the throws that chose the kind would go on to choose the movement and the camera.
    const auto fresh = static_cast<Seed>(dice.below(std::numeric_limits<Seed>::max()));
    return {kind, all_strengths[static_cast<std::size_t>(top_level - level)], fresh, sound};
}

std::array<Order, 10> check_orders(int sitting) {
    std::array<Order, 10> orders{};
    const auto first_seed = static_cast<Seed>(sitting) * static_cast<Seed>(orders.size());
    for (Seed at = 0; at < orders.size(); ++at) {
        orders[at] = {all_fault_kinds[at % all_fault_kinds.size()], Strength::medium, first_seed + at,
                      at >= all_fault_kinds.size()};
    }
    Dice dice(first_seed);
    for (std::size_t left = orders.size(); left > 1; --left) {
        std::swap(orders[left - 1], orders[dice.below(left)]);
    }
    return orders;
}

} // namespace weightroom::drill
