// What holds after any sequence of edits. A failure prints the shortest sequence found, as Actions.

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "tests/exercises/bench.h"

namespace weightroom::test {
namespace {

/// Every seam is split, and one side is a little off, so that part of it has no exact twin.
const Rig& subject() {
    static const Rig rig = [] {
        Rig tube = make_tube(13, 6);
        tube.weights = tube_weights(tube, 0.5F);
        for (Vec3& position : tube.mesh.positions) {
            position.y += position.x < -0.45F ? 0.01F * position.x : 0;
        }
        return as_soup(tube);
    }();
    return rig;
}

const Workbench& fresh_bench() {
    static const Workbench bench = bench_of(subject());
    return bench;
}

/// The numbers that one Action is made from.
using Dice = std::array<std::uint8_t, 7>;

Action action_from(const Dice& dice) {
    const Mesh& mesh = subject().mesh;
    // A third of the time 0 or 1, where the faults are.
    const auto share = [&](std::size_t die) {
        return std::clamp(static_cast<float>(dice[die]) / 170 - 0.25F, 0.0F, 1.0F);
    };
    const auto joint = [&](std::size_t die) {
        return static_cast<JointId>(dice[die] % subject().skeleton.size());
    };
    const auto vertex = [&](std::size_t die) {
        return static_cast<VertexId>(dice[die] * mesh.positions.size() / 256);
    };
    const auto place = [&](std::size_t die) { return mesh.positions[vertex(die)]; };
    const PaintMode mode = all_paint_modes[dice[2] % all_paint_modes.size()];
    const Paint paint{joint(1), mode, share(3) * most_weight(mode), share(4)};
    const BrushShape shape{all_falloffs[dice[5] % all_falloffs.size()], dice[6] % 2 == 0};
    const action::Stroke stroke{paint, 0.6F * share(6), {place(5), place(6)}, shape, dice[4] % 2 == 0};
    const std::array<Action, 23> actions{
        stroke,
        stroke,
        stroke,
        action::Flood{paint},
        action::Gradient{{joint(1), place(2), place(3), share(4), share(5), dice[6] % 2 == 0}},
        action::SetWeight{{vertex(2)}, joint(1), share(3)},
        action::MoveWeight{joint(1), joint(2)},
        action::Clean{share(1)},
        action::Limit{1 + dice[1] % 3},
        action::Normalize{},
        action::Mirror{all_mirror_sides[dice[1] % 2]},
        action::Smooth{1 + dice[1] % 4},
        action::Fill{},
        action::Hammer{},
        action::Chisel{{share(1), share(2)}},
        action::Paste{{{static_cast<JointId>(dice[1] % 2), 0.1F + share(2) / 2}, {3, 0.25F}}},
        action::TransferWeights{"tube", std::shared_ptr<const Rig>(&subject(), [](const Rig*) {})},
        action::Select{.mode = all_select_modes[dice[1] % 3], .vertices = std::vector{vertex(2)}},
        action::Select{.mode = all_select_modes[dice[1] % 3], .bone = joint(2)},
        action::Grow{dice[1] % 5 - 1},
        action::Lock{joint(1), dice[2] % 4 != 0},
        action::Undo{},
        action::Redo{}};
    return actions[dice[0] % actions.size()];
}

/// Runs random sequences, and shows `check` each step.
void for_any_edits(
    bool auto_normalize,
    const std::function<void(const Workbench& before, const Action&, const Workbench& after)>& check) {
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = 80;
    params.maxSize = 40;
    const auto property = [&] {
        Workbench bench = fresh_bench();
        bench.set_auto_normalize(auto_normalize);
        for (const Dice& dice : *rc::gen::container<std::vector<Dice>>(
                 rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<Dice>()))) {
            const Action action = action_from(dice);
            RC_LOG() << action_text(action, subject().skeleton) << "\n";
            const Workbench before = bench;
            perform_any(bench, action);
            check(before, action, bench);
        }
    };
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), report.str());
}

void check_rows(const Workbench& before, const Action& action, const Workbench& after) {
    const Surface& surface = after.body().surface;
    for (VertexId vertex = 0; vertex < after.weights().size(); ++vertex) {
        const Influences& row = after.weights()[vertex];
        RC_ASSERT(
            std::ranges::all_of(row, [](Influence i) { return std::isfinite(i.weight) && i.weight > 0; }));
        RC_ASSERT(std::ranges::adjacent_find(row, std::greater_equal<>(), &Influence::joint) - row.begin() ==
                  std::ssize(row));
        RC_ASSERT(bool(row == after.weights()[surface.copies[surface.point_of[vertex]].front()]));
        if (after.rules().normalize) {
            RC_ASSERT(std::abs(weight_sum(row) - 1) <= sum_tolerance);
        }
        for (const JointId joint :
             is_one_of<action::Undo, action::Redo>(action) ? JointLocks{} : before.locks()) {
            RC_ASSERT(weight_of(row, joint) == weight_of(before.weights()[vertex], joint));
        }
    }
}

void check_undo(const Workbench& before, const Action& action, Workbench after) {
    if (after.weights() == before.weights() || is_one_of<action::Undo, action::Redo>(action)) {
        return;
    }
    const Weights edited = after.weights();
    perform(after, action::Undo{});
    RC_ASSERT(bool(after.weights() == before.weights()));
    perform(after, action::Redo{});
    RC_ASSERT(bool(after.weights() == edited));
}

} // namespace

TEST_CASE(
    "after any edits, weights are positive, locks are unmoved, seams agree, and auto-normalised sums are 1") {
    for_any_edits(true, check_rows);
    for_any_edits(false, check_rows);
}

TEST_CASE("after any edits, undo restores every bit, and redo brings the edit back") {
    for_any_edits(true, check_undo);
}

TEST_CASE("after any edits, mirroring twice equals mirroring once") {
    for (const bool auto_normalize : {true, false}) {
        for_any_edits(
            auto_normalize, [](const Workbench& before, const Action& action, const Workbench& after) {
                if (is_one_of<action::Mirror>(action) || before.edits_done() + 1 == after.edits_done()) {
                    Workbench bench = after;
                    const action::Mirror mirror{all_mirror_sides[after.edits_done() % 2]};
                    perform(bench, mirror);
                    const Weights once = bench.weights();
                    perform(bench, mirror);
                    RC_ASSERT(bool(bench.weights() == once));
                }
            });
    }
}

} // namespace weightroom::test
