#include "exercises/study_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"
#include "exercises/goals.h"
#include "exercises/study.h"
#include "exercises/toml_values.h"

namespace weightroom {
namespace {

/// More do not fit side by side.
constexpr std::ptrdiff_t most_setups = 6;
constexpr int most_twist_bones = 8;
/// From this many options on, one slip is allowed.
constexpr std::size_t options_for_two_tries = 4;

void read_staging(TomlTable& table, Staging& staging) {
    table.may("camera", staging.camera);
    table.may("rest", staging.rest);
}

template <typename Item>
bool ids_differ(const std::vector<Item>& items) {
    return std::ranges::all_of(
        items, [&](const Item& item) { return std::ranges::count(items, item.id, &Item::id) == 1; });
}

} // namespace

// These are found by the type of what is read, which an unnamed namespace would hide.

static void read_value(const TomlTable& table, const toml::node& node, Quantity& value) {
    table.choose(node, value, all_quantities());
}

static void read_value(const TomlTable& table, const toml::node& node, Marker& value) {
    table.choose(node, value, all_markers);
}

static void read_value(const TomlTable& outer, const toml::node& node, Target& target) {
    TomlTable table = outer.inner(node);
    table.need("of", target.of);
    table.may("at_least", target.at_least);
    table.may("at_most", target.at_most);
    table.require("at_most", !target.at_least || !target.at_most || *target.at_least <= *target.at_most,
                  R"(no less than "at_least")");
    table.may("joint", target.joint);
    table.may("axis", target.axis);
    table.may("place", target.place);
    table.may("marker", target.marker);
    table.may("shape", target.shape);
    table.require("of", target.of != Quantity::distance || target.place,
                  R"(given a "place", for "distance")");
    table.require("of", target.of != Quantity::slider || !target.shape.empty(),
                  R"(given a "shape", for "slider")");
    table.may("label", target.label);
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, Option& option) {
    TomlTable table = outer.inner(node);
    table.need("id", option.id);
    table.may("text", option.text);
    table.need("reply", option.reply);
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, Setup& setup) {
    TomlTable table = outer.inner(node);
    table.need("id", setup.id);
    table.require("id", setup.id != all_setups && setup.id.find('/') == std::string::npos,
                  R"(a word with no slash in it, and not "all")");
    table.need("title", setup.title);
    table.may("summary", setup.summary);
    if (table.one_of("skinning", {"linear", "dual_quaternion"}) == 1) {
        setup.skinning.method = SkinMethod::dual_quaternion;
    }
    if (table.one_of("weights", {"normalized", "raw"}) == 1) {
        setup.skinning.use = WeightUse::raw;
    }
    table.may("bind", setup.bind);
    table.require("bind", setup.bind != BindMethod::external,
                  "a built-in method, as a lesson runs no other program");
    table.may("faults", setup.faults);
    table.may("twist", setup.twist);
    table.may("variants", setup.variants);
    table.refuse_unknown_keys();
}

void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Goal>& value) {
    TomlTable table = outer.inner(node);
    Goal goal;
    table.may("targets", goal.targets);
    table.may("after", goal.after);
    for (std::string& name : goal.after) {
        name = lower_case(name);
        if (std::ranges::count(all_action_names(), name) == 0) {
            table.refuse("after",
                         fmt::format(R"("after" must be a list of the names of Actions, and "{}" is none.{})",
                                     name, did_you_mean(name, all_action_names())));
        }
    }
    table.may("refusal", goal.refusal);
    table.require("refusal", goal.refusal.empty() || !goal.after.empty(), R"(given with "after")");
    table.may("awaits", goal.awaits);
    table.may("setup", goal.setup);
    table.need("reply", goal.reply);
    table.may("unless", goal.unless);
    table.require("unless", std::ranges::all_of(goal.unless, &Target::bounded),
                  R"(a list of targets that each have "at_least" or "at_most")");
    table.may("otherwise", goal.otherwise);
    read_staging(table, goal.staging);
    table.refuse_unknown_keys();
    table.require(
        "targets",
        !goal.after.empty() || !goal.setup.empty() || std::ranges::any_of(goal.targets, &Target::bounded),
        R"(a list with a bound in it, unless the goal has "after" or "setup")");
    value = std::make_shared<const Goal>(std::move(goal));
}

void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Question>& value) {
    TomlTable table = outer.inner(node);
    Question question;
    table.may("setups", question.setups);
    read_staging(table, question.staging);
    table.need("options", question.options);
    const std::vector<Option>& options = question.options;
    table.require("options", options.size() >= 2 && ids_differ(options),
                  "a list of at least two, whose ids all differ");
    table.require("options", question.setups || std::ranges::count(options, "", &Option::text) == 0,
                  R"(a list in which each has a "text")");
    table.need("answer", question.answer);
    table.require("answer",
                  !table.sound("options") || std::ranges::count(options, question.answer, &Option::id) > 0,
                  "the id of one of the options");
    question.tries = options.size() >= options_for_two_tries ? 2 : 1;
    table.may("tries", question.tries);
    table.require("tries",
                  question.tries >= 1 && (options.size() < 2 || question.tries < std::ssize(options)),
                  "at least 1, and fewer than the options");
    table.refuse_unknown_keys();
    value = std::make_shared<const Question>(std::move(question));
}

void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Study>& value) {
    TomlTable table = outer.inner(node);
    Study study;
    table.need("setup", study.setups);
    table.require("setup", !study.setups.empty() && ids_differ(study.setups),
                  "given at least once, with ids that all differ");
    table.may("blind", study.blind);
    table.may("readings", study.readings);
    table.may("auto_normalize", study.auto_normalize);
    table.may("bones", study.bones);
    table.may("twist_bones", study.twist_bones);
    const int fewest = std::ranges::any_of(study.setups, &Setup::twist) ? 1 : 0;
    table.require("twist_bones", study.twist_bones >= fewest && study.twist_bones <= most_twist_bones,
                  fmt::format("from {} to {}", fewest, most_twist_bones));
    table.may("widen", study.widen);
    table.refuse_unknown_keys();
    value = std::make_shared<const Study>(std::move(study));
}

namespace {

bool has_setup(const Lesson& lesson, const std::string& id, std::size_t variant) {
    return lesson.study && std::ranges::any_of(lesson.study->setups, [&](const Setup& setup) {
               return setup.id == id && setup.is_in(variant);
           });
}

void check_step(TomlTable& table, const Lesson& lesson, const LessonStep& step, std::size_t variant) {
    const auto require = [&](bool holds, const std::string& what) {
        table.require(
            "step", holds,
            fmt::format(R"(possible in every variant. In variant {}, "{}" {})", variant, step.title, what));
    };
    if (step.goal) {
        const Goal& goal = *step.goal;
        require(goal.setup.empty() || (lesson.study && goal.setup == all_setups) ||
                    has_setup(lesson, goal.setup, variant),
                fmt::format(R"(asks for a setup "{}" that is not there)", goal.setup));
        require(lesson.variants[variant].watched ||
                    std::ranges::none_of(goal.targets,
                                         [](const Target& target) {
                                             return target.of == Quantity::weight ||
                                                    target.of == Quantity::sum;
                                         }),
                R"(reads a vertex, and none is "watched")");
    }
    if (step.question && step.question->setups) {
        const Question& question = *step.question;
        require(has_setup(lesson, question.answer, variant),
                fmt::format(R"(has the answer "{}", which is no setup)", question.answer));
        require(
            question.tries < std::ranges::count_if(
                                 question.options,
                                 [&](const Option& option) { return has_setup(lesson, option.id, variant); }),
            "allows as many tries as it has setups");
    }
}

void check_setups(TomlTable& table, const Lesson& lesson, std::size_t variant) {
    const std::vector<Setup>& setups = lesson.study->setups;
    const auto count =
        std::ranges::count_if(setups, [&](const Setup& setup) { return setup.is_in(variant); });
    table.require("study", count >= 1 && count <= most_setups,
                  fmt::format("one with 1 to {} setups in each variant. Variant {} has {}", most_setups,
                              variant, count));
    table.require("study", !lesson.needs_model(), "left out of a lesson on the learner's own model");
    table.require(
        "study",
        !(lesson.has_answer_key() || lesson.allows(Tool::joints)) ||
            std::ranges::none_of(setups, &Setup::has_own_weights),
        R"(one whose setups have no "bind", "faults" or "twist", since the lesson mends faults or moves joints)");
}

} // namespace

void check_study(TomlTable& table, const Lesson& lesson) {
    for (std::size_t variant = 0; variant < lesson.variants.size(); ++variant) {
        if (lesson.study) {
            check_setups(table, lesson, variant);
        }
        for (const LessonStep& step : lesson.steps) {
            check_step(table, lesson, step, variant);
        }
    }
    table.require("tools", !lesson.allows(Tool::joints) || !lesson.has_answer_key(),
                  R"(a list without "joints", since the answer key of Spot and Fix counts on the skeleton)");
    table.require(
        "tools", !lesson.has_answer_key() || std::ranges::none_of(lesson.tools, is_for_rigging),
        "a list without rigging tools, since the answer key of Spot and Fix counts on the skeleton");
    table.require("study", !lesson.study || !lesson.rigs(),
                  R"(left out of a lesson that has rigging tools or a "preparation")");
}

} // namespace weightroom
