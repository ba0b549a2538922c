#include "exercises/steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// Where problems go, and the file that they are in.
struct StepsFile {
    std::string_view source;
    PackProblems& problems;

    void refuse(int line, std::string message) const {
        problems.push_back({source, line, std::move(message)});
    }
};

/// Refuses a heading that is no step's. Returns the one that was probably meant, so that it is not missed
/// too.
std::string_view heading_meant(std::string_view heading, int line, const std::vector<LessonStep>& described,
                               const StepsFile& file) {
    std::vector<std::string_view> titles;
    std::ranges::transform(loop_steps, std::back_inserter(titles), [](Step step) { return title_of(step); });
    std::ranges::transform(described, std::back_inserter(titles), &LessonStep::title);
    if (std::ranges::count(titles, lower_case(heading), lower_case) > 0) {
        return heading;
    }
    const std::string guess = did_you_mean(heading, titles);
    file.refuse(line,
                fmt::format("\"## {}\" is not a step.{} The steps are: {}; and any [[step]] of lesson.toml "
                            "that has a goal or a question.",
                            heading, guess, names_of(loop_steps)));
    const auto meant = std::ranges::find_if(titles, [&](std::string_view title) {
        return !guess.empty() && did_you_mean(heading, std::array{title}) == guess;
    });
    return meant != titles.end() ? *meant : "";
}

LessonStep step_headed(std::string_view heading, int line, const std::vector<LessonStep>& described,
                       const StepsFile& file) {
    const auto found = std::ranges::find_if(
        described, [&](const LessonStep& step) { return lower_case(step.title) == lower_case(heading); });
    LessonStep step = found != described.end() ? *found : LessonStep{};
    const auto loop_step = value_named(loop_steps, lower_case(heading));
    if (loop_step && (step.goal || step.question)) {
        file.refuse(line,
                    fmt::format("\"{}\" is a step of the loop, so it takes no goal or question. Give that "
                                "a title of its own.",
                                heading));
    } else if (!loop_step && !step.goal && !step.question) {
        file.refuse(line,
                    fmt::format("\"## {}\" is not a step until its [[step]] in lesson.toml has a goal or a "
                                "question. Give it one.",
                                heading));
    }
    step.kind = loop_step.value_or(step.goal ? Step::reach : Step::choose);
    step.title = loop_step ? title_of(*loop_step) : heading;
    return step;
}

StepsText cut_at_headings(std::string_view markdown, const std::vector<LessonStep>& described,
                          const StepsFile& file) {
    StepsText cut;
    bool in_code = false;
    int number = 0;
    for (const std::string_view raw : lines_of(markdown)) {
        const std::string_view line = trimmed(raw);
        ++number;
        in_code = in_code != line.starts_with("```");
        if (!in_code && line.starts_with("## ")) {
            const std::string_view heading = heading_meant(trimmed(line.substr(3)), number, described, file);
            if (heading.empty()) {
                continue;
            }
            LessonStep step = step_headed(heading, number, described, file);
            if (std::ranges::count(cut.steps, step.title, &LessonStep::title) == 0) {
                cut.steps.push_back(std::move(step));
            } else if (cut.steps.back().title != step.title) {
                file.refuse(number, fmt::format("there is already a step \"{}\". Join the two.", step.title));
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

void check_whole(const std::vector<LessonStep>& steps, const std::vector<LessonStep>& described,
                 const std::vector<Criterion>& criteria, const StepsFile& file) {
    const auto lacks = [](std::string_view title) {
        return fmt::format("there is no text for the {} step. Write it under the heading \"## {}\".",
                           lower_case(title), title);
    };
    std::vector<Step> needed{Step::bind};
    for (const Criterion criterion : criteria) {
        std::ranges::copy(steps_behind(criterion), std::back_inserter(needed));
    }
    for (const LessonStep& step : described) {
        if (std::ranges::none_of(
                steps, [&](const LessonStep& s) { return lower_case(s.title) == lower_case(step.title); })) {
            file.refuse(0, lacks(step.title));
        }
    }
    for (const Step kind : needed) {
        if (std::ranges::count(steps, kind, &LessonStep::kind) == 0) {
            file.refuse(0, kind <= Step::reflect
                               ? lacks(title_of(kind))
                               : fmt::format("the lesson's criteria need a step with a {}. Add a [[step]] to "
                                             "lesson.toml, and its text here.",
                                             kind == Step::reach ? "goal" : "question"));
        }
    }
    for (const LessonStep& step : steps) {
        if (step.text.empty()) {
            file.refuse(0, lacks(step.title));
        }
    }
}

} // namespace

bool is_loop_step(const LessonStep& step) {
    return step.kind <= Step::reflect;
}

// Reflecting is the last step, so whoever has done it and still lacks a criterion was helped past that one.
bool reached_end(const Lesson& lesson, const std::vector<Criterion>& criteria_met) {
    const auto met = [&](Criterion criterion) { return std::ranges::count(criteria_met, criterion) > 0; };
    const bool reopened = std::ranges::count(lesson.criteria, Criterion::fixed) > 0 && !met(Criterion::fixed);
    return std::ranges::all_of(lesson.criteria, met) || (met(Criterion::reflected) && !reopened);
}

StepsText read_steps(std::string_view markdown, std::string_view source,
                     const std::vector<LessonStep>& described, const std::vector<Criterion>& criteria) {
    PackProblems problems;
    StepsText cut = read_steps(markdown, source, described, criteria, problems);
    if (!problems.empty()) {
        throw InputError(problems.front().text());
    }
    return cut;
}

StepsText read_steps(std::string_view markdown, std::string_view source,
                     const std::vector<LessonStep>& described, const std::vector<Criterion>& criteria,
                     PackProblems& problems) {
    const StepsFile file{source, problems};
    StepsText cut = cut_at_headings(markdown, described, file);
    check_whole(cut.steps, described, criteria, file);
    if (std::ranges::all_of(cut.steps, is_loop_step)) {
        std::ranges::sort(cut.steps, {}, &LessonStep::kind);
    }
    std::vector<LessonStep> loop;
    std::ranges::copy_if(cut.steps, std::back_inserter(loop), is_loop_step);
    const auto bind = std::ranges::find(cut.steps, Step::bind, &LessonStep::kind);
    if ((bind != cut.steps.end() && bind != cut.steps.begin()) ||
        !std::ranges::is_sorted(loop, {}, &LessonStep::kind)) {
        file.refuse(0, fmt::format("the steps are out of order. Start with Bind, and keep to: {}.",
                                   names_of(loop_steps)));
    }
    bool mending = false;
    for (LessonStep& step : cut.steps) {
        mending = mending || step.kind == Step::fix;
        step.edits = step.edits || mending;
    }
    return cut;
}

} // namespace weightroom
