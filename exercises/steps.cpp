#include "exercises/steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/text.h"

namespace weightroom {
namespace {

bool in_the_loop(const LessonStep& step) {
    return step.kind <= Step::reflect;
}

LessonStep step_headed(std::string_view heading, const std::string& place,
                       const std::vector<LessonStep>& described) {
    const auto found = std::ranges::find_if(
        described, [&](const LessonStep& step) { return lower_case(step.title) == lower_case(heading); });
    LessonStep step = found != described.end() ? *found : LessonStep{};
    const auto loop_step = value_named(loop_steps, lower_case(heading));
    if (loop_step.has_value() == (step.goal || step.question)) {
        throw InputError(
            loop_step
                ? fmt::format("{}: \"{}\" is a step of the loop, so it takes no goal or question. Give that "
                              "a title of its own.",
                              place, heading)
                : fmt::format("{}: \"## {}\" is not a step. The steps are: {}; and any [[step]] of "
                              "lesson.toml that has a goal or a question.",
                              place, heading, names_of(loop_steps)));
    }
    step.kind = loop_step.value_or(step.goal ? Step::reach : Step::choose);
    step.title = loop_step ? title_of(*loop_step) : heading;
    return step;
}

StepsText cut_at_headings(std::string_view markdown, std::string_view source,
                          const std::vector<LessonStep>& described) {
    StepsText cut;
    bool in_code = false;
    int number = 0;
    for (const std::string_view raw : lines_of(markdown)) {
        const std::string_view line = trimmed(raw);
        ++number;
        in_code = in_code != line.starts_with("```");
        if (!in_code && line.starts_with("## ")) {
            const std::string place = fmt::format("{}, line {}", source, number);
            LessonStep step = step_headed(trimmed(line.substr(3)), place, described);
            if (std::ranges::count(cut.steps, step.title, &LessonStep::title) == 0) {
                cut.steps.push_back(std::move(step));
            } else if (cut.steps.back().title != step.title) {
                throw InputError(
                    fmt::format("{}: there is already a step \"{}\". Join the two.", place, step.title));
            }
        } else if (in_code || !cut.steps.empty() || !line.starts_with("# ")) {
            std::string& text = cut.steps.empty() ? cut.introduction : cut.steps.back().text;
            text.append(raw.substr(0, raw.find('\r'))).push_back('\n');
        }
    }
    cut.introduction = std::string(trimmed(cut.introduction));
    for (LessonStep& step : cut.steps) {
        step.text = std::string(trimmed(step.text));
    }
    return cut;
}

/// The steps without which a criterion could not be met.
std::vector<Step> steps_behind(Criterion criterion) {
    switch (criterion) {
        case Criterion::posed:
            return {Step::pose};
        case Criterion::spotted:
            return {Step::spot};
        case Criterion::fixed:
            return {Step::pose, Step::fix, Step::prove};
        case Criterion::reflected:
            return {Step::reflect};
        case Criterion::answered:
            return {Step::choose};
        case Criterion::reached:
            return {Step::reach};
    }
    return {};
}

void check_whole(const std::vector<LessonStep>& steps, std::string_view source,
                 const std::vector<LessonStep>& described, const std::vector<Criterion>& criteria) {
    const auto lacks = [&](std::string_view title) {
        return InputError(
            fmt::format("{}: there is no text for the {} step. Write it under the heading \"## {}\".", source,
                        lower_case(title), title));
    };
    std::vector<Step> needed{Step::bind};
    for (const Criterion criterion : criteria) {
        std::ranges::copy(steps_behind(criterion), std::back_inserter(needed));
    }
    for (const LessonStep& step : described) {
        if (std::ranges::none_of(
                steps, [&](const LessonStep& s) { return lower_case(s.title) == lower_case(step.title); })) {
            throw lacks(step.title);
        }
    }
    for (const Step kind : needed) {
        if (std::ranges::count(steps, kind, &LessonStep::kind) == 0) {
            throw kind <= Step::reflect
                ? lacks(title_of(kind))
                : InputError(fmt::format("{}: the lesson's criteria need a step with a {}. Add a [[step]] to "
                                         "lesson.toml, and its text here.",
                                         source, kind == Step::reach ? "goal" : "question"));
        }
    }
    for (const LessonStep& step : steps) {
        if (step.text.empty()) {
            throw lacks(step.title);
        }
    }
}

} // namespace

StepsText read_steps(std::string_view markdown, std::string_view source,
                     const std::vector<LessonStep>& described, const std::vector<Criterion>& criteria) {
    StepsText cut = cut_at_headings(markdown, source, described);
    check_whole(cut.steps, source, described, criteria);
    if (std::ranges::all_of(cut.steps, in_the_loop)) {
        std::ranges::sort(cut.steps, {}, &LessonStep::kind);
    }
    std::vector<LessonStep> loop;
    std::ranges::copy_if(cut.steps, std::back_inserter(loop), in_the_loop);
    if (cut.steps.front().kind != Step::bind || !std::ranges::is_sorted(loop, {}, &LessonStep::kind)) {
        throw InputError(fmt::format("{}: the steps are out of order. Start with Bind, and keep to: {}.",
                                     source, names_of(loop_steps)));
    }
    bool mending = false;
    for (LessonStep& step : cut.steps) {
        mending = mending || step.kind == Step::fix;
        step.edits = step.edits || mending;
    }
    return cut;
}

} // namespace weightroom
