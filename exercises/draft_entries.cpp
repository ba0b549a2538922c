// Drafts as TOML.

#include <fmt/core.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "exercises/draft.h"
#include "exercises/planting.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

std::string literal_of(const std::string& text) {
    return toml_quoted(text);
}

template <typename Named>
requires std::is_enum_v<Named> std::string literal_of(Named value) {
    return toml_quoted(name_of(value));
}

std::string literal_of(Vec3 place) {
    return fmt::format("[{}, {}, {}]", place.x, place.y, place.z);
}

std::string literal_of(const Camera& camera) {
    return fmt::format("{{ target = {}, yaw = {}, pitch = {}, distance = {} }}", literal_of(camera.target),
                       camera.yaw_degrees, camera.pitch_degrees, camera.distance);
}

std::string literal_of(const Movement& movement) {
    return fmt::format("{{ joint = {}, axis = {}, degrees = {}{} }}", toml_quoted(movement.joint),
                       literal_of(movement.axis), movement.degrees,
                       movement.camera ? ", camera = " + literal_of(*movement.camera) : "");
}

std::string literal_of(const FaultRecipe& fault) {
    std::string text = "{ kind = " + literal_of(fault.kind);
    text += fault.joint.empty() ? "" : ", joint = " + toml_quoted(fault.joint);
    text += reshapes_a_blend(fault.kind) ? "" : ", at = " + literal_of(fault.at);
    text += fault.radius > 0 ? fmt::format(", radius = {}", fault.radius) : "";
    text += fault.kind == FaultKind::unweighted ? "" : fmt::format(", weight = {}", fault.weight);
    text += fault.count > 0 ? fmt::format(", count = {}", fault.count) : "";
    return text + (fault.both_sides ? ", both_sides = true }" : " }");
}

/// On one line if that is short, and otherwise a line for each.
template <typename Value>
std::string literal_of(const std::vector<Value>& values) {
    constexpr std::size_t longest_line = 90;
    std::string line;
    std::string lines;
    for (const Value& value : values) {
        line.append(line.empty() ? "" : ", ").append(literal_of(value));
        lines.append("    ").append(literal_of(value)).append(",\n");
    }
    return line.size() <= longest_line ? "[" + line + "]" : "[\n" + lines + "]";
}

std::string path_literal(const fs::path& file, const fs::path& folder) {
    return file.empty() ? "" : toml_quoted(file.lexically_relative(folder).generic_string());
}

std::vector<TomlEntry> variant_entries(const Lesson& lesson, std::size_t index) {
    const Variant& variant = lesson.variants[index];
    const Movement& first = variant.movements.front();
    const std::vector<Movement> then(variant.movements.begin() + 1, variant.movements.end());
    std::vector<TomlEntry> entries{{"joint", toml_quoted(first.joint)},
                                   {"axis", literal_of(first.axis)},
                                   {"degrees", fmt::format("{}", first.degrees)},
                                   {"camera", first.camera ? literal_of(*first.camera) : ""},
                                   {"then", then.empty() ? "" : literal_of(then)},
                                   {"faults", variant.faults.empty() ? "" : literal_of(variant.faults)},
                                   {"spoiling", path_literal(variant.spoiling, lesson.folder)},
                                   {"example", variant.example ? "true" : ""},
                                   {"solution", path_literal(variant.solution, lesson.folder)}};
    for (TomlEntry& entry : entries) {
        entry.list = "variant";
        entry.item = index;
    }
    return entries;
}

} // namespace

std::vector<TomlEntry> entries_of(const PackDraft& draft) {
    const Marking& marking = draft.pack.marking;
    std::vector<std::string> lessons;
    std::ranges::transform(draft.lessons, std::back_inserter(lessons), &ListedLesson::path);
    return {{"id", toml_quoted(draft.pack.id)},
            {"title", toml_quoted(draft.pack.title)},
            {"version", toml_quoted(draft.pack.version)},
            {"summary", toml_quoted(draft.pack.summary)},
            {"marking", fmt::format(R"({{ counts = "{}", hint_cost = {}, personal_variants = {} }})",
                                    name_of(marking.counts), marking.hint_cost, marking.personal_variants)},
            {"lessons", literal_of(lessons)}};
}

std::vector<TomlEntry> entries_of(const LessonDraft& draft) {
    const Lesson& lesson = draft.lesson;
    const Thresholds& enough = lesson.thresholds;
    std::vector<TomlEntry> entries{
        {"title", toml_quoted(lesson.title)},
        {"aim", toml_quoted(lesson.aim)},
        {"minutes", std::to_string(lesson.minutes)},
        {"model", lesson.model.starts_with(builtin_prefix) ? toml_quoted(lesson.model)
                                                           : path_literal(lesson.model, lesson.folder)},
        {"bind", literal_of(lesson.bind)},
        {"limit", std::to_string(lesson.limit)},
        {"keeps_weights", lesson.keeps_weights ? "true" : ""},
        {"local_gates", lesson.local_gates ? "true" : ""},
        {"thresholds", fmt::format("{{ range = {}, improvement = {}, leftover = {} }}", enough.range,
                                   enough.improvement, enough.leftover)},
        {"marks", fmt::format("{}", lesson.marks)},
        {"spots", std::to_string(lesson.spots)},
        {"criteria", literal_of(lesson.criteria)},
        {"tools", literal_of(lesson.tools)},
        {"locked_views", literal_of(lesson.locked_views)},
        {"choices", literal_of(lesson.choices)},
        {"hints", literal_of(lesson.hints)},
        {"question", toml_quoted(lesson.cards.front().question)},
        {"model_answer", toml_quoted(lesson.cards.front().answer)},
        {"debrief", lesson.debrief.empty() ? "" : toml_quoted(lesson.debrief)}};
    for (std::size_t index = 1; index < lesson.cards.size(); ++index) {
        const ReflectionCard& card = lesson.cards[index];
        entries.push_back({"id", toml_quoted(card.id), "card", index - 1});
        entries.push_back({"question", toml_quoted(card.question), "card", index - 1});
        entries.push_back({"answer", toml_quoted(card.answer), "card", index - 1});
    }
    for (std::size_t index = 0; index < lesson.variants.size(); ++index) {
        std::ranges::move(variant_entries(lesson, index), std::back_inserter(entries));
    }
    return entries;
}

std::string variant_text(const Lesson& lesson, std::size_t variant) {
    std::string text =
        fmt::format("{} {} {} {} {} {} {} {} {}\n", lesson.model, name_of(lesson.bind), lesson.keeps_weights,
                    lesson.local_gates, lesson.limit, lesson.random_faults, lesson.thresholds.range,
                    lesson.thresholds.improvement, lesson.thresholds.leftover);
    text += literal_of(lesson.criteria) + literal_of(lesson.tools) + std::to_string(lesson.spots);
    for (const TomlEntry& entry : variant_entries(lesson, variant)) {
        text.append(entry.literal).push_back('\n');
    }
    return text;
}

} // namespace weightroom
