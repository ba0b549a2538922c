#pragma once

// What to ask next in a drill, and how to mark it. All of it follows from the answers so far and a seed.

#include <array>
#include <optional>
#include <span>

#include "engine/plant/plant.h"
#include "exercises/vocabulary.h"

namespace weightroom::drill {

/// What is wrong with a rig, or is said to be. Nothing stands for "nothing wrong".
using Label = std::optional<FaultKind>;

/// The eight kinds, and then "nothing wrong".
inline constexpr std::size_t label_count = all_fault_kinds.size() + 1;

constexpr Label label_at(std::size_t index) {
    return index < all_fault_kinds.size() ? Label(all_fault_kinds[index]) : std::nullopt;
}
constexpr std::size_t index_of(Label label) {
    return label ? static_cast<std::size_t>(*label) : all_fault_kinds.size();
}

/// The view that the kind is spotted in: the shaded one, but for count, sum and symmetry.
View view_for(FaultKind kind);

/// "Pinch" is the trade's word for a crease and for a candy wrapper, so it is right for both.
bool is_right(Label truth, Label said);

struct Result {
    Label truth;
    Label said;
    bool guessed = false;
};

inline constexpr int top_level = all_strengths.size();

/// How a learner stands with one label.
struct Standing {
    int level = 1; ///< 1 is dealt strong faults, and `top_level` faint ones.
    int asked = 0;
    int right = 0;
    Label mistaken_for; ///< The commonest wrong answer, if `right < asked`.
};

/// `history` is oldest first. Two right in a row go up a level, and a miss goes down one, which settles where
/// seven answers in ten are right. A lucky guess does neither.
std::array<Standing, label_count> standings(std::span<const Result> history);

/// What to make a round of.
struct Order {
    FaultKind kind = FaultKind::bleed;
    Strength strength = Strength::strong;
    Seed seed = 0;
    /// The round is made just as if it had that fault, which is then left out. So nothing in the movement or
    /// the camera tells it from the others.
    bool sound = false;

    Label truth() const { return sound ? std::nullopt : Label(kind); }
    bool operator==(const Order&) const = default;
};

/// One of `kinds`, which is not empty, at the learner's level for it. Kinds that were lately missed, or named
/// in place of another, come up more often; so do sound rigs, after false alarms.
Order next_order(std::span<const Result> history, std::span<const FaultKind> kinds, Seed seed);

/// The rounds of the check, in an order of that sitting's own: each kind once at medium strength, and two
/// sound rigs. Sittings are numbered from 1.
std::array<Order, 10> check_orders(int sitting);

} // namespace weightroom::drill
