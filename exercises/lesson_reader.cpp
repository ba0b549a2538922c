#include "exercises/lesson_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "exercises/pack_reading.h"
#include "exercises/steps.h"
#include "exercises/study_reader.h"
#include "exercises/toml_values.h"

namespace weightroom {

// These are found by the type of what is read, which an unnamed namespace would hide.

static void read_value(const TomlTable& table, const toml::node& node, Criterion& value) {
    table.choose(node, value, all_criteria);
}
static void read_value(const TomlTable& table, const toml::node& node, Tool& value) {
    table.choose(node, value, all_tools);
}

static void read_value(const TomlTable& outer, const toml::node& node, Thresholds& thresholds) {
    TomlTable table = outer.inner(node);
    table.may("range", thresholds.range);
    table.require("range", thresholds.range > 0 && thresholds.range <= 1, "above 0, and at most 1");
    table.may("improvement", thresholds.improvement);
    table.require("improvement", thresholds.improvement > 0 && thresholds.improvement < 1, "between 0 and 1");
    table.may("leftover", thresholds.leftover);
    table.require("leftover", thresholds.leftover >= 0, "0 or more");
    table.refuse_unknown_keys();
}

static void read_range(TomlTable& table, Movement& movement) {
    table.may("axis", movement.axis);
    table.may("degrees", movement.degrees);
    table.require("degrees", movement.degrees != 0, "some way from 0");
}

static void read_movement(TomlTable& table, Movement& movement) {
    table.need("joint", movement.joint);
    read_range(table, movement);
    table.may("camera", movement.camera);
}

static void read_value(const TomlTable& outer, const toml::node& node, Movement& movement) {
    TomlTable table = outer.inner(node);
    read_movement(table, movement);
    table.refuse_unknown_keys();
}

/// A lesson's variants, whose first movements start from the lesson's axis and range.
struct VariantList {
    Movement usual;
    std::vector<Variant> variants;
};

static void read_value(const TomlTable& outer, const toml::node& node, VariantList& list) {
    outer.expect(node, node.is_array(), "a list in square brackets");
    for (const toml::node& item : *node.as_array()) {
        TomlTable table = outer.inner(item);
        outer.mention(item);
        Variant& variant = list.variants.emplace_back();
        Movement first = list.usual;
        read_movement(table, first);
        table.may("then", variant.movements);
        variant.movements.insert(variant.movements.begin(), first);
        table.may("watched", variant.watched);
        table.may("misplaced", variant.misplaced);
        table.may("preparation", variant.preparation);
        table.may("spoiling", variant.spoiling);
        table.may("example", variant.example);
        table.may("solution", variant.solution);
        table.may("faults", variant.faults);
        table.refuse_unknown_keys();
    }
}

static void read_value(const TomlTable& outer, const toml::node& node, LessonStep& step) {
    TomlTable table = outer.inner(node);
    table.need("title", step.title);
    table.may("hints", step.hints);
    table.may("edits", step.edits);
    table.may("view", step.view);
    table.may("panel", step.panel);
    table.may("joint", step.joint);
    table.may("goal", step.goal);
    table.may("question", step.question);
    table.require("question", !step.goal || !step.question, "left out of a step that has a goal");
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, ReflectionCard& card) {
    TomlTable table = outer.inner(node);
    table.need("id", card.id);
    table.need("question", card.question);
    table.need("answer", card.answer);
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, Equivalent& equivalent) {
    TomlTable table = outer.inner(node);
    table.need("task", equivalent.task);
    table.need("blender", equivalent.blender);
    table.need("maya", equivalent.maya);
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, std::map<Track, std::string>& tracks) {
    TomlTable table = outer.inner(node);
    for (const Track track : all_tracks) {
        std::optional<std::string> text;
        table.may(name_of(track).data(), text);
        if (text) {
            tracks[track] = *text;
        }
    }
    table.refuse_unknown_keys();
}

namespace {

/// The id of the card that is answered in the lesson.
constexpr std::string_view lesson_card = "lesson";

void read_setting(TomlTable& table, Lesson& lesson) {
    table.may("model", lesson.model);
    const bool names_model = !lesson.needs_model() || !table.sound("model");
    read_model_key(table, lesson.model);
    table.may("bind", lesson.bind);
    table.require("bind", lesson.bind != BindMethod::external,
                  "a built-in method, as a lesson runs no other program");
    table.may("limit", lesson.limit);
    table.require("limit", lesson.limit >= 1, "at least 1");
    table.may("random_faults", lesson.random_faults);
    table.require("random_faults", lesson.random_faults >= 0 && lesson.random_faults <= 12, "from 0 to 12");
    table.may("thresholds", lesson.thresholds);
    table.may("marks", lesson.marks);
    table.require("marks", lesson.marks >= 0, "0 or more");
    table.may("keeps_weights", lesson.keeps_weights);
    table.may("local_gates", lesson.local_gates);
    table.may("spots", lesson.spots);
    table.require("spots", lesson.spots >= 1, "at least 1");
    table.may("study", lesson.study);
    VariantList list;
    read_range(table, list.usual);
    if (names_model || table.has("variant")) {
        table.need("variant", list);
        table.require("variant", !std::ranges::all_of(list.variants, &Variant::example),
                      "given at least once without \"example\", for students to work on");
        table.require("variant", names_model, "left out, unless the lesson has a \"model\"");
    }
    list.variants.resize(std::max<std::size_t>(list.variants.size(), 1));
    lesson.variants = std::move(list.variants);
}

void read_cards(TomlTable& table, Lesson& lesson) {
    ReflectionCard first{std::string(lesson_card)};
    table.need("question", first.question);
    table.need("model_answer", first.answer);
    table.may("card", lesson.cards);
    lesson.cards.insert(lesson.cards.begin(), first);
    for (const ReflectionCard& card : lesson.cards) {
        table.require("card", std::ranges::count(lesson.cards, card.id, &ReflectionCard::id) == 1,
                      fmt::format(R"(a list of cards whose ids all differ, and are not "{}")", lesson_card));
    }
}

void read_lesson_steps(TomlTable& table, Lesson& lesson, ReadingLog& log) {
    std::vector<LessonStep> described;
    table.may("step", described);
    std::erase_if(described, [](const LessonStep& step) { return step.title.empty(); });
    std::filesystem::path steps;
    table.need("steps", steps);
    if (const auto markdown = text_named(table, "steps", steps, log)) {
        StepsText text = read_steps(*markdown, steps.native(), described, lesson.criteria, log.problems);
        lesson.introduction = std::move(text.introduction);
        lesson.steps = std::move(text.steps);
    }
    if (lesson.has(Step::spot) && !table.has("choices")) {
        table.need("choices", lesson.choices);
    }
}

} // namespace

void read_lesson(TomlTable& table, Lesson& lesson, ReadingLog& log) {
    table.need("title", lesson.title);
    table.need("aim", lesson.aim);
    table.need("minutes", lesson.minutes);
    table.may("unit", lesson.unit);
    table.may("picture", lesson.picture);
    table.may("prerequisites", lesson.prerequisites);
    read_setting(table, lesson);
    table.need("criteria", lesson.criteria);
    table.require("criteria", !lesson.criteria.empty(), "a list of at least one");
    table.need("tools", lesson.tools);
    table.may("locked_views", lesson.locked_views);
    table.may("choices", lesson.choices);
    table.may("hints", lesson.hints);
    read_cards(table, lesson);
    table.may("debrief", lesson.debrief);
    table.may("tracks", lesson.tracks);
    table.may("equivalent", lesson.equivalents);
    read_lesson_steps(table, lesson, log);
    table.refuse_unknown_keys();
    if (table.sound("study") && table.sound("step") && table.sound("variant")) {
        check_study(table, lesson);
    }
}

} // namespace weightroom
