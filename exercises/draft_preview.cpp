#include "exercises/draft_preview.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "exercises/cheats.h"
#include "exercises/known_binds.h"
#include "exercises/mending.h"
#include "exercises/pack_reading.h"
#include "exercises/sights.h"
#include "exercises/spoiling.h"

namespace weightroom {
namespace {

std::vector<std::string> draft_warnings(const Attempt& bound, const std::vector<PreviewedFault>& faults) {
    const Lesson& lesson = bound.lesson();
    const Variant& variant = lesson.variant(bound.seed());
    const bool hunts = std::ranges::any_of(lesson.criteria, [](Criterion criterion) {
        return criterion == Criterion::spotted || criterion == Criterion::fixed;
    });
    std::vector<std::string> warnings;
    for (const FaultKind kind : all_fault_kinds) {
        const bool shows = std::ranges::count(faults, kind, &PreviewedFault::kind) > 0;
        if (hunts && !shows && std::ranges::count(variant.faults, kind, &FaultRecipe::kind) > 0) {
            warnings.push_back(fmt::format(
                "“{}” does not show in your poses. Make it larger, or pose a joint that moves it.",
                title_of(kind)));
        } else if (shows && lesson.has(Step::spot) && std::ranges::count(lesson.choices, kind) == 0) {
            warnings.push_back(
                fmt::format("Students cannot name “{}”. Tick it on the Rules page.", title_of(kind)));
        }
    }
    if (hunts && faults.empty() && warnings.empty()) {
        warnings.emplace_back(
            variant.spoiling.empty()
                ? "Nothing yet. Plant a fault on the Faults page."
                : "What you painted does not show in your poses. Paint more, or pose a joint that moves it.");
    } else if (!faults.empty() && bound.done(Step::fix)) {
        warnings.emplace_back(
            "Every gate holds from the start. Make the fault larger, or lower Leftover on the Solve page.");
    }
    return warnings;
}

} // namespace

DraftCharacter draft_character(const Lesson& lesson, Seed variant, Task& task) {
    Rig rig = load_character(lesson, variant, std::nullopt);
    return {std::make_shared<const Body>(make_body(std::move(rig.mesh), std::move(rig.skeleton), task)),
            std::make_shared<const Weights>(std::move(rig.weights))};
}

DraftWeights draft_weights(const Lesson& lesson, Seed variant, const DraftCharacter& character, Task& task) {
    const Body& body = *character.body;
    for (const Movement& movement : lesson.variant(variant).movements) {
        find_joint(body.skeleton, movement.joint);
    }
    std::shared_ptr<const Weights> sound = character.given;
    if (const auto method = starting_method(lesson, *character.given)) {
        sound = std::make_shared<const Weights>(known_bind(
            character.body, *method, [&] { return unlimited_bind(character.body, *method, task); }));
    }
    Weights weights = *sound;
    plant_recipes(weights, body, lesson, lesson.variant(variant).faults);
    return {sound,
            painted_bench(character.body, std::move(weights), painted_faults(lesson.variant(variant), body))};
}

DraftPreview preview_draft(Lesson lesson, Seed variant, const DraftCharacter& character, Task& task) {
    if (lesson.steps.empty()) { // Its text is unfinished.
        std::ranges::transform(loop_steps, std::back_inserter(lesson.steps),
                               [](Step step) { return LessonStep{step}; });
    }
    const Body& body = *character.body;
    DraftPreview preview{Attempt(std::make_shared<const Lesson>(std::move(lesson)), variant,
                                 Rig{body.mesh, body.skeleton, *character.given}, task)};
    preview.bound.apply(action::Bind{}, task);
    for (const Finding* fault : faults_to_mend(preview.bound)) {
        task.report(task.share());
        preview.faults.push_back({fault->kind, sight_of(body, preview.bound.bench().weights(), *fault)});
    }
    preview.warnings = draft_warnings(preview.bound, preview.faults);
    return preview;
}

bool solution_completes(const std::filesystem::path& pack_folder, const std::string& lesson, Seed variant,
                        Task& task) {
    const auto read = read_pack_for(pack_folder, lesson).lessons.front();
    const Attempt fresh(read, variant, load_character(*read, variant, std::nullopt), task);
    return Walkthrough(fresh, solution_of(fresh, task), task).states.back().complete();
}

Pack read_pack_for(const std::filesystem::path& folder, const std::string& lesson) {
    ReadingLog log{.only_lesson = lesson};
    Pack pack = read_pack(folder, log);
    log.throw_first();
    if (pack.lessons.empty()) {
        throw InputError(fmt::format(R"({}: its pack.toml lists no lesson "{}".)", folder.string(), lesson));
    }
    return pack;
}

} // namespace weightroom
