#include "exercises/drill_rules.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>

using namespace weightroom;
using namespace weightroom::drill;

namespace {

using Learner = std::function<Label(const Order&)>;

/// The orders that the learner is dealt, once the first hundred have let the rules settle.
std::vector<Order> dealt_to(const Learner& learner) {
    std::vector<Result> history;
    std::vector<Order> orders;
    for (Seed seed = 0; seed < 1100; ++seed) {
        orders.push_back(next_order(history, all_fault_kinds, seed));
        history.push_back({orders.back().truth(), learner(orders.back())});
    }
    return {orders.begin() + 100, orders.end()};
}

double share_of(const std::vector<Order>& orders, const std::function<bool(const Order&)>& test) {
    return static_cast<double>(std::ranges::count_if(orders, test)) / static_cast<double>(orders.size());
}

double share_of(const std::vector<Order>& orders, Label label) {
    return share_of(orders, [&](const Order& order) { return order.truth() == label; });
}

Label expert(const Order& order) {
    return order.truth();
}

} // namespace

TEST_CASE("two right in a row go up a level, a miss goes down one, and a lucky guess does neither") {
    const Result right{FaultKind::bleed, FaultKind::bleed};
    const Result lucky{FaultKind::bleed, FaultKind::bleed, true};
    const Result miss{FaultKind::bleed, FaultKind::unweighted};
    const Result blind{FaultKind::bleed, std::nullopt};
    const std::vector<std::pair<Result, int>> steps{
        {blind, 1}, {right, 1}, {miss, 1},  {right, 1}, {lucky, 1}, {right, 2}, {right, 2},
        {right, 3}, {right, 3}, {right, 3}, {miss, 2},  {miss, 1},  {blind, 1}};
    std::vector<Result> history;
    for (const auto& [result, level] : steps) {
        history.push_back(result);
        CHECK(standings(history)[index_of(FaultKind::bleed)].level == level);
    }
    const auto all = standings(history);
    CHECK(all[index_of(FaultKind::bleed)].asked == 13);
    CHECK(all[index_of(FaultKind::bleed)].right == 8);
    CHECK(all[index_of(FaultKind::bleed)].mistaken_for == FaultKind::unweighted);
    CHECK(all[index_of(FaultKind::unweighted)].asked == 0);
}

TEST_CASE("pinch is right for a crease and for a candy wrapper, and nothing else has two names") {
    int right = 0;
    for (std::size_t truth = 0; truth < label_count; ++truth) {
        for (std::size_t said = 0; said < label_count; ++said) {
            right += is_right(label_at(truth), label_at(said)) ? 1 : 0;
        }
        CHECK(is_right(label_at(truth), label_at(truth)));
    }
    CHECK(is_right(FaultKind::volume_loss, FaultKind::pinch));
    CHECK(right == 10);
}

TEST_CASE("drills get as subtle as the learner can bear, kind by kind") {
    CHECK(next_order({}, all_fault_kinds, 1).strength == Strength::strong);
    const auto at = [](Strength strength) {
        return [=](const Order& order) { return order.strength == strength; };
    };
    CHECK(share_of(dealt_to(expert), at(Strength::faint)) > 0.97);

    // This one sees everything but faint creases, and never sees a bleed.
    const std::vector<Order> orders = dealt_to([](const Order& order) {
        const bool unseen = order.kind == FaultKind::bleed ||
                            (order.kind == FaultKind::pinch && order.strength == Strength::faint);
        return unseen ? std::nullopt : order.truth();
    });
    const auto only = [&](FaultKind kind) {
        std::vector<Order> some = orders;
        std::erase_if(some, [&](const Order& order) { return order.truth() != kind; });
        return some;
    };
    CHECK(share_of(only(FaultKind::bleed), at(Strength::strong)) == 1);
    CHECK(share_of(only(FaultKind::torn_seam), at(Strength::faint)) > 0.9);
    // Two medium ones, then a faint one that is missed, over and over.
    CHECK(share_of(only(FaultKind::pinch), at(Strength::medium)) == doctest::Approx(2.0 / 3).epsilon(0.02));
}

TEST_CASE("drills favour both kinds of a pair that is confused, and drop none") {
    const std::vector<Order> plain = dealt_to(expert);
    const std::vector<Order> confused = dealt_to([](const Order& order) {
        return order.truth() == FaultKind::bleed ? Label(FaultKind::unweighted) : order.truth();
    });
    CHECK(share_of(confused, FaultKind::bleed) > 2 * share_of(plain, FaultKind::bleed));
    CHECK(share_of(confused, FaultKind::unweighted) > 1.8 * share_of(confused, FaultKind::torn_seam));
    for (const FaultKind kind : all_fault_kinds) {
        CHECK(share_of(confused, kind) > 0.01);
    }
}

TEST_CASE("about one round in six is sound, and more for a learner who cries wolf") {
    CHECK(std::abs(share_of(dealt_to(expert), std::nullopt) - 1.0 / 6) < 0.04);
    const auto wolf = [](const Order& order) { return order.truth().value_or(FaultKind::pinch); };
    CHECK(std::abs(share_of(dealt_to(wolf), std::nullopt) - 0.35) < 0.05);
}

TEST_CASE("an order follows from the history and the seed, and is of a kind on offer") {
    const std::array kinds{FaultKind::unweighted, FaultKind::not_normalized};
    const std::vector<Result> history{{FaultKind::pinch, FaultKind::bleed}};
    for (Seed seed = 0; seed < 50; ++seed) {
        const Order order = next_order(history, kinds, seed);
        CHECK(std::ranges::count(kinds, order.kind) == 1);
        CHECK(order == next_order(history, kinds, seed));
    }
}

TEST_CASE("every sitting of the check has the same mix at the same strength, in its own order") {
    const auto truths = [](int sitting) {
        std::vector<std::size_t> labels;
        for (const Order& order : check_orders(sitting)) {
            CHECK(order.strength == Strength::medium);
            labels.push_back(index_of(order.truth()));
        }
        return labels;
    };
    const std::vector<std::size_t> mix{0, 1, 2, 3, 4, 5, 6, 7, 8, 8};
    for (int sitting = 1; sitting < 5; ++sitting) {
        CHECK(std::ranges::is_permutation(truths(sitting), mix));
        CHECK(truths(sitting) != truths(sitting + 1));
    }
}
