#include "exercises/example.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/text_file.h"
#include "exercises/goals.h"
#include "exercises/solution_text.h"

namespace weightroom {

std::string plain_caption(const ExampleStep& step) {
    const Action& action = step.action;
    if (is_one_of<action::Bind>(action)) {
        return "Bind the skin. At rest it looks fine, as it always does.";
    }
    if (is_one_of<action::Plant>(action)) {
        return "This bind is sound, so plant a fault to hunt.";
    }
    if (is_one_of<action::Sweep>(action)) {
        return step.after.filled_in("Take {joint} to {degrees}°, and watch all of the skin.");
    }
    if (is_one_of<action::SetPose>(action)) {
        return step.after.bench().pose().at_rest() ? "Go back to rest."
                                                   : "Turn to a pose that tests the skin.";
    }
    if (is_one_of<action::Play>(action)) {
        return fmt::format("Watch “{}”.", step.outcome.clip);
    }
    if (is_one_of<action::Screenshot>(action) && !step.outcome.shots.empty()) {
        return step.outcome.shots.back().role == ShotRole::before
                   ? "Save a picture of the pose, as the before."
                   : "Prove it, with the same pose and the same camera.";
    }
    if (const auto* spot = std::get_if<action::Spot>(&action)) {
        return fmt::format("Click the skin that is wrong, and name the fault: {}.", title_of(spot->kind));
    }
    return step.outcome.step.empty() ? "" : step.outcome.step + ".";
}

Seed example_seed(const Lesson& lesson, Seed seed) {
    // So far on that faults which the seed plants are not those of any attempt to come.
    constexpr Seed rounds = 1000;
    const auto variants = static_cast<Seed>(lesson.variants.size());
    const Seed before = seed + rounds * variants - 1;
    const bool marked = std::ranges::any_of(lesson.variants, &Variant::example);
    for (Seed back = 0; back + (marked ? 0 : 1) < variants; ++back) {
        const Variant& variant = lesson.variant(before - back);
        if (marked ? variant.example : !variant.solution.empty()) {
            return before - back;
        }
    }
    return before;
}

bool has_example(const Lesson& lesson, Seed seed) {
    return lesson.needs_model() || lesson.random_faults > 0 ||
           !lesson.variant(example_seed(lesson, seed)).solution.empty();
}

std::vector<ExampleStep> worked_example(const std::shared_ptr<const Lesson>& lesson, Seed seed, Task& task) {
    Attempt attempt(lesson, seed, load_character(*lesson, seed, stand_in_model(*lesson)), task);
    const std::vector<Action> solution = solution_of(attempt, task);
    const std::filesystem::path& file = lesson->variant(seed).solution;
    std::vector<SolutionLine> lines = solution_lines(file.empty() ? "" : read_text_file(file));
    lines.resize(solution.size());
    std::vector<ExampleStep> steps;
    for (std::size_t index = 0; index < solution.size(); ++index) {
        task.report(static_cast<float>(index) / static_cast<float>(solution.size()));
        Task quiet;
        const LessonStep* at_hand = attempt.step_at_hand();
        const auto camera =
            at_hand != nullptr && at_hand->goal ? staged_camera(attempt, *at_hand) : std::nullopt;
        Outcome outcome = attempt.apply(solution[index], quiet);
        ExampleStep step{attempt.filled_in(lines[index].caption), solution[index], std::move(outcome),
                         attempt, camera};
        step.caption = step.caption.empty() ? plain_caption(step) : step.caption;
        if (!step.caption.empty() && !is_one_of<action::Choose, action::Reflect>(step.action)) {
            steps.push_back(std::move(step));
        }
    }
    return steps;
}

} // namespace weightroom
