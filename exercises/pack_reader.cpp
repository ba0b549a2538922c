#include <fmt/core.h>

#include "assets/characters/characters.h"
#include "engine/io/text_file.h"
#include "exercises/lesson.h"
#include "exercises/step_text.h"
#include "exercises/toml_table.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// The newest pack format that this program reads.
constexpr int pack_format = 1;

constexpr std::array plantable_kinds{FaultKind::pinch, FaultKind::bleed, FaultKind::unweighted};

} // namespace

// These are found by the type of what is read, which an unnamed namespace would hide.

static void read_value(const TomlTable& table, const toml::node& node, BindMethod& value) {
    table.choose(node, value, all_bind_methods);
}
static void read_value(const TomlTable& table, const toml::node& node, Axis& value) {
    table.choose(node, value, all_axes);
}
static void read_value(const TomlTable& table, const toml::node& node, Criterion& value) {
    table.choose(node, value, all_criteria);
}
static void read_value(const TomlTable& table, const toml::node& node, Tool& value) {
    table.choose(node, value, all_tools);
}
static void read_value(const TomlTable& table, const toml::node& node, View& value) {
    table.choose(node, value, all_views);
}
static void read_value(const TomlTable& table, const toml::node& node, FaultKind& value) {
    table.choose(node, value, all_fault_kinds);
}

static void read_value(const TomlTable& outer, const toml::node& node, std::optional<Camera>& value) {
    TomlTable table = outer.inner(node);
    Camera& camera = value.emplace();
    table.need("target", camera.target);
    table.may("yaw", camera.yaw_degrees);
    table.may("pitch", camera.pitch_degrees);
    table.need("distance", camera.distance);
    table.require("distance", camera.distance > 0, "above 0");
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, FaultRecipe& fault) {
    TomlTable table = outer.inner(node);
    table.need("kind", fault.kind);
    table.require("kind", value_named(plantable_kinds, name_of(fault.kind)).has_value(),
                  "one of: " + names_of(plantable_kinds));
    if (fault.kind == FaultKind::unweighted) {
        table.may("joint", fault.joint);
    } else {
        table.need("joint", fault.joint);
    }
    if (fault.kind != FaultKind::pinch) {
        table.need("at", fault.at);
        table.need("radius", fault.radius);
        table.require("radius", fault.radius > 0, "above 0");
    }
    table.may("weight", fault.weight);
    table.require("weight", fault.weight > 0 && fault.weight <= 1, "above 0, and at most 1");
    table.may("both_sides", fault.both_sides);
    table.refuse_unknown_keys();
}

static void read_value(const TomlTable& outer, const toml::node& node, Variant& variant) {
    TomlTable table = outer.inner(node);
    table.need("joint", variant.joint);
    table.may("camera", variant.camera);
    table.may("solution", variant.solution);
    table.may("faults", variant.faults);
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
    table.may("axis", lesson.axis);
    table.may("degrees", lesson.degrees);
    table.require("degrees", lesson.degrees != 0, "some way from 0");
    table.may("limit", lesson.limit);
    table.require("limit", lesson.limit >= 1, "at least 1");
    if (lesson.needs_model()) {
        lesson.variants.resize(1);
    } else {
        table.need("variant", lesson.variants);
        table.require("variant", !lesson.variants.empty(), "given at least once");
    }
}

Lesson read_lesson(const fs::path& folder, const Pack& pack, const fs::path& pack_folder) {
    const fs::path file = folder / "lesson.toml";
    const toml::table document = read_toml(file);
    TomlTable table(document, file, pack_folder);
    Lesson lesson{.id = folder.filename().string(), .pack = pack.id, .pack_version = pack.version};
    table.need("title", lesson.title);
    table.need("aim", lesson.aim);
    table.need("minutes", lesson.minutes);
    read_setting(table, lesson);
    table.need("criteria", lesson.criteria);
    table.require("criteria", !lesson.criteria.empty(), "a list of at least one");
    table.need("tools", lesson.tools);
    table.may("locked_views", lesson.locked_views);
    table.need("choices", lesson.choices);
    table.may("hints", lesson.hints);
    table.need("question", lesson.question);
    table.need("model_answer", lesson.model_answer);
    table.may("debrief", lesson.debrief);
    fs::path steps;
    table.need("steps", steps);
    table.refuse_unknown_keys();
    lesson.text = parse_step_text(read_text_file(steps), steps.string());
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
        fmt::format("{}. A higher number means that the pack needs a newer Weightroom", pack_format));
    Pack pack;
    table.need("id", pack.id);
    table.need("title", pack.title);
    table.need("version", pack.version);
    table.may("summary", pack.summary);
    std::vector<fs::path> lessons;
    table.need("lessons", lessons);
    table.refuse_unknown_keys();
    for (const fs::path& lesson : lessons) {
        pack.lessons.push_back(std::make_shared<const Lesson>(read_lesson(lesson, pack, folder)));
    }
    return pack;
}

} // namespace weightroom
