#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/text_file.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"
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

void read_model_key(TomlTable& table, std::string& model) {
    if (const std::string name = lower_case(model); name.starts_with(builtin_prefix)) {
        try {
            builtin_character(name);
            model = name;
        } catch (const InputError& error) {
            table.refuse("model", error.what());
            model.clear();
        }
    } else if (!model.empty()) {
        fs::path file;
        table.may("model", file);
        model = file.string();
    }
}

std::optional<toml::table> read_toml(const fs::path& file, ReadingLog& log) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) {
        log.problems.push_back({file, 0, why_no_file(file)});
        return std::nullopt;
    }
    try {
        return read_toml(file);
    } catch (const InputError& error) {
        log.problems.push_back(problem_from(error.what(), file));
        return std::nullopt;
    }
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
    marking.counts = static_cast<Marking::Counts>(table.one_of("counts", {"best", "first", "latest"}));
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
        outer.mention(item);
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

/// The text of the file that the key names. Nothing when that has been refused.
std::optional<std::string> text_named(TomlTable& table, const char* key, const fs::path& file,
                                      ReadingLog& log) {
    if (file.empty()) {
        return std::nullopt;
    }
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
        table.refuse(key, why_no_file(file));
        return std::nullopt;
    }
    try {
        return read_text_file(file);
    } catch (const InputError& error) {
        log.problems.push_back(problem_from(error.what(), file));
        return std::nullopt;
    }
}

/// A pack.toml or a lesson.toml. Nothing when it has been refused.
std::optional<fs::path> manifest_in(const fs::path& folder, const char* name, const Pack& pack,
                                    ReadingLog& log) {
    auto file = path_within(pack.folder, folder, name);
    if (!file) {
        log.problems.push_back(
            {folder / name, 0, "this is a link out of the pack. Put the file itself there."});
    }
    return file;
}

void read_lesson_steps(TomlTable& table, Lesson& lesson, ReadingLog& log) {
    std::vector<LessonStep> described;
    table.may("step", described);
    std::erase_if(described, [](const LessonStep& step) { return step.title.empty(); });
    fs::path steps;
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

/// The name of its folder; in lower case if pack.toml and the disk disagree about that.
std::string lesson_id_in(const Mention& listed) {
    const std::string name = listed.path.filename();
    return listed.text.find(name) != std::string::npos ? name : lower_case(name);
}

void add_lesson(Pack& pack, const Mention& listed, ReadingLog& log) {
    Lesson lesson{
        .id = lesson_id_in(listed), .pack = pack.id, .pack_version = pack.version, .folder = listed.path};
    if (std::error_code ignored; !fs::exists(listed.path, ignored)) {
        return log.problems.push_back(listed.problem(why_no_file(listed.path)));
    }
    if (std::ranges::count(pack.lessons, lesson.id, &Lesson::id) > 0) {
        return log.problems.push_back(
            listed.problem(fmt::format("two lessons have the id \"{}\". Remove or rename one.", lesson.id)));
    }
    const std::size_t problems = log.problems.size();
    const auto file = manifest_in(listed.path, "lesson.toml", pack, log);
    const auto document = file ? read_toml(*file, log) : std::nullopt;
    if (!file || !document) {
        return;
    }
    TomlTable table(*document, *file, pack.folder, &log);
    read_lesson(table, lesson, log);
    for (std::string& prerequisite : lesson.prerequisites) {
        const auto known = std::ranges::find(log.lesson_ids, lower_case(prerequisite), lower_case);
        prerequisite = known != log.lesson_ids.end() ? *known : prerequisite;
    }
    for (Variant& variant : lesson.variants) {
        variant.solution = log.for_students && !variant.example ? fs::path() : variant.solution;
    }
    if (log.problems.size() > problems) {
        log.unsound.insert(lesson.id);
    }
    pack.lessons.push_back(std::make_shared<const Lesson>(std::move(lesson)));
}

/// Returns false for a newer format, whose keys would all seem mistakes.
bool read_manifest(TomlTable& table, Pack& pack, ReadingLog& log) {
    int format = 0;
    table.need("format", format);
    table.require(
        "format", format >= 1 && format <= pack_format,
        fmt::format("1 or {}. A higher number means that the pack needs a newer Weightroom", pack_format));
    if (format > pack_format) {
        return false;
    }
    table.need("id", pack.id);
    table.need("title", pack.title);
    table.need("version", pack.version);
    table.may("summary", pack.summary);
    table.may("marking", pack.marking);
    table.may("for_students", log.for_students);
    table.may("gallery", pack.gallery);
    table.may("prompt", pack.prompt);
    fs::path cheatsheet;
    table.may("cheatsheet", cheatsheet);
    pack.cheatsheet = text_named(table, "cheatsheet", cheatsheet, log).value_or("");
    std::vector<fs::path> lessons;
    table.need("lessons", lessons);
    table.refuse_unknown_keys();
    return true;
}

} // namespace

void ReadingLog::throw_first() const {
    if (!problems.empty()) {
        throw InputError(problems.front().text());
    }
}

fs::path file_of(const Lesson& lesson) {
    return path_within("/", lesson.folder, "lesson.toml").value_or(lesson.folder / "lesson.toml");
}

Pack read_pack(const fs::path& folder, ReadingLog& log) {
    Pack pack{.folder = folder};
    const auto file = manifest_in(folder, "pack.toml", pack, log);
    const auto document = file ? read_toml(*file, log) : std::nullopt;
    if (!file || !document) {
        return pack;
    }
    TomlTable table(*document, *file, folder, &log);
    if (!read_manifest(table, pack, log)) {
        return pack;
    }
    std::vector<Mention> listed = log.mentions;
    std::erase_if(listed, [](const Mention& mention) { return mention.key != "lessons"; });
    std::ranges::transform(listed, std::back_inserter(log.lesson_ids), lesson_id_in);
    for (const Mention& lesson : listed) {
        if (log.only_lesson.empty() || log.only_lesson == lesson_id_in(lesson)) {
            add_lesson(pack, lesson, log);
        }
    }
    return pack;
}

Pack read_pack(const fs::path& folder) {
    ReadingLog log;
    Pack pack = read_pack(folder, log);
    log.throw_first();
    return pack;
}

} // namespace weightroom
