#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/text_file.h"
#include "exercises/steps.h"
#include "exercises/study_reader.h"
#include "exercises/toml_values.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// The newest pack format that this program reads.
constexpr int pack_format = 2;

/// The id of the card that is answered in the lesson.
constexpr std::string_view lesson_card = "lesson";

} // namespace

void read_value(const TomlTable& table, const toml::node& node, BindMethod& value) {
    table.choose(node, value, all_bind_methods);
}
void read_value(const TomlTable& table, const toml::node& node, Axis& value) {
    table.choose(node, value, all_axes);
}
void read_value(const TomlTable& table, const toml::node& node, View& value) {
    table.choose(node, value, all_views);
}
void read_value(const TomlTable& table, const toml::node& node, GateKind& value) {
    table.choose(node, value, all_gates);
}
void read_value(const TomlTable& table, const toml::node& node, FaultKind& value) {
    table.choose(node, value, all_fault_kinds);
}

void read_value(const TomlTable& outer, const toml::node& node, Camera& camera) {
    TomlTable table = outer.inner(node);
    table.need("target", camera.target);
    table.may("yaw", camera.yaw_degrees);
    table.may("pitch", camera.pitch_degrees);
    table.need("distance", camera.distance);
    table.require("distance", camera.distance > 0, "above 0");
    table.refuse_unknown_keys();
}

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

static void read_value(const TomlTable& outer, const toml::node& node, Marking& marking) {
    TomlTable table = outer.inner(node);
    std::string counts = "best";
    table.may("counts", counts);
    table.require("counts", counts == "best" || counts == "first" || counts == "latest",
                  "one of: best, first, latest");
    marking.counts = counts == "first"    ? Marking::Counts::first
                     : counts == "latest" ? Marking::Counts::latest
                                          : Marking::Counts::best;
    table.may("hint_cost", marking.hint_cost);
    table.require("hint_cost", marking.hint_cost >= 0 && marking.hint_cost <= 1, "a share from 0 to 1");
    table.may("personal_variants", marking.personal_variants);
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
        Variant& variant = list.variants.emplace_back();
        Movement first = list.usual;
        read_movement(table, first);
        table.may("then", variant.movements);
        variant.movements.insert(variant.movements.begin(), first);
        table.may("watched", variant.watched);
        table.may("misplaced", variant.misplaced);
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

void read_setting(TomlTable& table, Lesson& lesson) {
    table.may("model", lesson.model);
    if (!lesson.needs_model() && !lesson.model.starts_with(builtin_prefix)) {
        fs::path file;
        table.need("model", file);
        lesson.model = file.string();
    }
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
    if (lesson.needs_model()) {
        list.variants.resize(1);
    } else {
        table.need("variant", list);
        table.require("variant", !list.variants.empty(), "given at least once");
    }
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

Lesson read_lesson(const fs::path& folder, const Pack& pack) {
    const fs::path file = folder / "lesson.toml";
    const toml::table document = read_toml(file);
    TomlTable table(document, file, pack.folder);
    Lesson lesson{
        .id = folder.filename().string(), .pack = pack.id, .pack_version = pack.version, .folder = folder};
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
    std::vector<LessonStep> described;
    table.may("step", described);
    fs::path steps;
    table.need("steps", steps);
    table.refuse_unknown_keys();
    StepsText text = read_steps(read_text_file(steps), steps.string(), described, lesson.criteria);
    lesson.introduction = std::move(text.introduction);
    lesson.steps = std::move(text.steps);
    if (lesson.has(Step::spot)) {
        table.need("choices", lesson.choices);
    }
    check_study(table, lesson);
    return lesson;
}

} // namespace

Pack read_pack(const fs::path& folder) {
    const fs::path file = folder / "pack.toml";
    const toml::table document = read_toml(file);
    TomlTable table(document, file, folder);
    int format = 0;
    table.need("format", format);
    table.require(
        "format", format >= 1 && format <= pack_format,
        fmt::format("1 or {}. A higher number means that the pack needs a newer Weightroom", pack_format));
    Pack pack{.folder = folder};
    table.need("id", pack.id);
    table.need("title", pack.title);
    table.need("version", pack.version);
    table.may("summary", pack.summary);
    table.may("marking", pack.marking);
    table.may("gallery", pack.gallery);
    table.may("prompt", pack.prompt);
    fs::path cheatsheet;
    table.may("cheatsheet", cheatsheet);
    std::vector<fs::path> lessons;
    table.need("lessons", lessons);
    table.refuse_unknown_keys();
    pack.cheatsheet = cheatsheet.empty() ? "" : read_text_file(cheatsheet);
    for (const fs::path& lesson : lessons) {
        pack.lessons.push_back(std::make_shared<const Lesson>(read_lesson(lesson, pack)));
    }
    return pack;
}

} // namespace weightroom
