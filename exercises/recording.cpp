#include "exercises/recording.h"

#include <algorithm>
#include <cmath>

#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/platform/disk.h"
#include "exercises/example.h"
#include "exercises/mending.h"
#include "exercises/mirror_image.h"
#include "exercises/sights.h"
#include "exercises/spoiling.h"

namespace weightroom {
namespace {

/// Plays Actions, and keeps those that a student should see.
class SolutionCutter {
public:
    SolutionCutter(Attempt fresh, const std::vector<Action>& actions, Task& task)
        : fresh_(std::move(fresh)), drops_undone_(std::ranges::none_of(actions, is_one_of<action::Redo>)) {
        for (std::size_t index = 0; index < actions.size(); ++index) {
            task.report(static_cast<float>(index) / static_cast<float>(actions.size()));
            take(actions[index]);
        }
    }

    const Attempt& attempt() const { return steps_.empty() ? fresh_ : steps_.back().after; }

    std::vector<SolutionLine> lines() const {
        std::vector<SolutionLine> lines;
        lines.reserve(steps_.size());
        const Attempt* before = &fresh_;
        for (const ExampleStep& step : steps_) {
            lines.push_back({plain_caption(step), action_text(step.action, before->body().skeleton)});
            before = &step.after;
        }
        return lines;
    }

    std::vector<Action> actions() const {
        std::vector<Action> actions;
        std::ranges::transform(steps_, std::back_inserter(actions), &ExampleStep::action);
        return actions;
    }

private:
    void take(const Action& action) {
        if (is_one_of<action::Hint>(action)) {
            return;
        }
        if (!steps_.empty() && is_one_of<action::Undo>(action) && drops_undone_ &&
            steps_.back().outcome.checkpoint && !is_one_of<action::Bind>(steps_.back().action)) {
            steps_.pop_back();
            return;
        }
        if (is_one_of<action::SetPose>(action) && last_pose_was_idle()) {
            steps_.pop_back();
        }
        Task quiet;
        Attempt after = attempt();
        Outcome outcome = after.apply(action, quiet);
        const bool guess = is_one_of<action::Spot, action::Choose>(action);
        if (guess ? outcome.tone == Tone::success : outcome.accepted()) {
            steps_.push_back({"", action, std::move(outcome), std::move(after)});
        }
    }

    bool last_pose_was_idle() const {
        if (steps_.size() < 2 || !is_one_of<action::SetPose>(steps_.back().action)) {
            return false;
        }
        const Attempt& before = steps_[steps_.size() - 2].after;
        return before.step_at_hand() == attempt().step_at_hand() &&
               std::ranges::all_of(before.movements(), [&](const Turn& turn) {
                   return before.range_covered(turn) == attempt().range_covered(turn);
               });
    }

    Attempt fresh_;
    bool drops_undone_;
    std::vector<ExampleStep> steps_;
};

/// The least share of the range, in tenths from a lenient one up, at which every fault can be seen.
float range_that_shows(const Attempt& solved) {
    constexpr int least_tenths = 7;
    const auto shows_at = [&](float share) {
        return std::ranges::all_of(faults_to_mend(solved), [&](const Finding* fault) {
            const Turn turn{fault->worst.joint, fault->worst.axis, share * fault->worst.degrees};
            return own_view(fault->kind) ||
                   plainness(*fault, solved.body(), solved.bench().starting_weights(), {pose_of(turn)}) >= 1;
        });
    };
    int tenths = least_tenths;
    while (tenths < 10 && !shows_at(static_cast<float>(tenths) / 10)) {
        ++tenths;
    }
    return static_cast<float>(tenths) / 10;
}

Thresholds proposed_thresholds(const Attempt& solved) {
    // A beginner is asked for this much of what the author achieved, and may leave one vertex in so many.
    constexpr float beginners_share = 0.6F;
    constexpr std::size_t vertices_for_a_leftover = 10;
    constexpr float twentieths = 20;
    Thresholds proposed = solved.lesson().thresholds;
    proposed.range = std::min(range_that_shows(solved), proposed.range);
    const Record& record = solved.record();
    if (record.before && record.after && record.before->measure.faulty_vertices > 0) {
        const float left = static_cast<float>(record.after->measure.faulty_vertices) /
                           static_cast<float>(record.before->measure.faulty_vertices);
        proposed.improvement =
            std::max(1.0F, std::round(twentieths * beginners_share * (1 - left))) / twentieths;
    }
    std::optional<std::size_t> smallest;
    for (const Finding* fault : faults_to_mend(solved)) {
        const std::size_t size = vertices_of(solved.body().surface, fault->points).size();
        smallest = std::min(size, smallest.value_or(size));
    }
    // The author may have needed what the lesson allowed already.
    proposed.leftover =
        std::max(proposed.leftover, static_cast<int>(smallest.value_or(0) / vertices_for_a_leftover));
    return proposed;
}

std::string text_of_painting(const std::vector<Action>& painted, const Skeleton& skeleton) {
    std::string text;
    for (const Action& action : painted) {
        text += action_text(action, skeleton) + "\n";
    }
    return text;
}

/// Nothing when the solution does not complete the lesson on the other side.
std::optional<RecordedExample> mirrored_example(const SolutionCutter& solved, const Thresholds& thresholds,
                                                Task& task) {
    const Attempt& attempt = solved.attempt();
    const Body& body = attempt.body();
    const auto mirrored = [&](std::vector<Action> actions) {
        std::ranges::transform(actions, actions.begin(),
                               [&](const Action& one) { return mirror_image_of(one, body); });
        return actions;
    };
    const Variant& variant = attempt.lesson().variant(attempt.seed());
    RecordedExample example{
        .variant = mirror_image_of(variant, body),
        .painted = text_of_painting(mirrored(painted_faults(variant, body)), body.skeleton),
        .mirrored = true};
    const ScratchFolder scratch;
    auto lesson = std::make_shared<Lesson>(attempt.lesson());
    lesson->thresholds = thresholds;
    lesson->variants = {example.variant};
    lesson->variants.front().spoiling = scratch / "painted.jsonl";
    replace_file(lesson->variants.front().spoiling, example.painted);
    const SolutionCutter image(
        Attempt(lesson, 0, Rig{body.mesh, body.skeleton, attempt.given_weights()}, task),
        mirrored(solved.actions()), task);
    example.lines = image.lines();
    return image.attempt().complete() ? std::optional(example) : std::nullopt;
}

RecordedExample example_from(const SolutionCutter& solved, const Thresholds& thresholds, Task& task) {
    const Attempt& attempt = solved.attempt();
    const Body& body = attempt.body();
    const Variant& variant = attempt.lesson().variant(attempt.seed());
    auto example = body.symmetry.found ? mirrored_example(solved, thresholds, task) : std::nullopt;
    if (!example) {
        example = RecordedExample{.variant = {.movements = variant.movements, .faults = variant.faults},
                                  .painted = text_of_painting(painted_faults(variant, body), body.skeleton),
                                  .lines = solved.lines()};
    }
    example->variant.example = true;
    // Students get this file, and nobody should hand its answer in.
    for (SolutionLine& line : example->lines) {
        if (line.action.starts_with(R"({"do":"reflect")")) {
            line.action = action_text(action::Reflect{"In your own words."}, body.skeleton);
        }
    }
    return *example;
}

} // namespace

Recording record_solution(const Attempt& fresh, const std::vector<Action>& done, bool with_example,
                          Task& task) {
    const SolutionCutter solved(fresh, done, task);
    if (!solved.attempt().complete()) {
        throw InputError(
            "Without its hints and misses, what you did does not complete the lesson. Solve it "
            "again, and spot each fault before a hint shows it.");
    }
    Recording recording{solved.lines(), proposed_thresholds(solved.attempt())};
    if (with_example) {
        recording.example = example_from(solved, recording.thresholds, task);
    }
    return recording;
}

} // namespace weightroom
