#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "assets/characters/characters.h"
#include "engine/error.h"
#include "engine/io/text_file.h"
#include "engine/text.h"
#include "exercises/lesson.h"
#include "exercises/step_text.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

/// The newest pack format that this program reads.
constexpr int pack_format = 1;

constexpr std::array plantable_kinds{FaultKind::pinch, FaultKind::bleed, FaultKind::unweighted};

toml::table read_toml(const fs::path& file) {
    try {
        return toml::parse(read_text_file(file), file.string());
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}, line {}: this is not valid TOML. {}.", file.string(),
                                     error.source().begin.line, error.description()));
    }
}

/// Reads the keys of one table, and knows afterwards which were never asked for.
class Table {
public:
    Table(const toml::table& table, fs::path file, fs::path pack)
        : table_(table), file_(std::move(file)), pack_(std::move(pack)) {}

    template <typename Value>
    void may(const char* key, Value& value) {
        known_.emplace_back(key);
        if (const toml::node* node = table_.get(key)) {
            key_ = key;
            read(*node, value);
        }
    }
    template <typename Value>
    void need(const char* key, Value& value) {
        if (!table_.contains(key)) {
            refuse_lookalike(key);
            fail(table_, fmt::format("\"{}\" is missing. Add it.", key));
        }
        may(key, value);
        if constexpr (std::is_same_v<Value, std::string>) {
            require(key, !trimmed(value).empty(), "more than blank");
        }
    }
    /// Fails, at the key's line, unless its value is as it must be.
    void require(const char* key, bool holds, std::string_view what) {
        key_ = key;
        expect(table_.contains(key) ? *table_.get(key) : table_, holds, what);
    }
    void refuse_unknown_keys() const {
        for (const auto& [key, node] : table_) {
            if (std::find(known_.begin(), known_.end(), key.str()) == known_.end()) {
                const std::string guess = did_you_mean(key.str(), known_);
                fail(node, fmt::format("there is no key \"{}\".{}", key.str(),
                                       guess.empty() ? " Remove it." : guess));
            }
        }
    }

private:
    [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
        throw InputError(fmt::format("{}, line {}: {}", file_.string(), node.source().begin.line, message));
    }
    void expect(const toml::node& node, bool holds, std::string_view what) const {
        if (!holds) {
            fail(node, fmt::format("\"{}\" must be {}.", key_, what));
        }
    }
    void refuse_lookalike(std::string_view wanted) const {
        for (const auto& [key, node] : table_) {
            const std::string guess = did_you_mean(key.str(), std::array{wanted});
            if (!guess.empty() && std::find(known_.begin(), known_.end(), key.str()) == known_.end()) {
                fail(node,
                     fmt::format(R"("{}" is missing, and there is a key "{}".{})", wanted, key.str(), guess));
            }
        }
    }
    template <typename Values>
    void choose(const toml::node& node, typename Values::value_type& value, const Values& values) const {
        const auto chosen = value_named(values, node.value_or(std::string_view()));
        expect(node, chosen.has_value(), "one of: " + names_of(values));
        value = *chosen;
    }
    template <typename Value>
    void scalar(const toml::node& node, Value& value, std::string_view what) const {
        const auto found = node.value<Value>();
        expect(node, found.has_value(), what);
        value = *found;
    }
    Table inner(const toml::node& node) const {
        expect(node, node.is_table(), "a table");
        return {*node.as_table(), file_, pack_};
    }

    void read(const toml::node& node, BindMethod& value) const { choose(node, value, all_bind_methods); }
    void read(const toml::node& node, Axis& value) const { choose(node, value, all_axes); }
    void read(const toml::node& node, Criterion& value) const { choose(node, value, all_criteria); }
    void read(const toml::node& node, Tool& value) const { choose(node, value, all_tools); }
    void read(const toml::node& node, View& value) const { choose(node, value, all_views); }
    void read(const toml::node& node, FaultKind& value) const { choose(node, value, all_fault_kinds); }
    void read(const toml::node& node, std::string& value) const { scalar(node, value, "text in quotes"); }
    void read(const toml::node& node, int& value) const { scalar(node, value, "a whole number"); }
    void read(const toml::node& node, bool& value) const { scalar(node, value, "true or false"); }
    void read(const toml::node& node, float& value) const {
        scalar(node, value, "a number");
        expect(node, std::isfinite(value), "a finite number");
    }
    void read(const toml::node& node, Vec3& value) const {
        std::vector<float> numbers;
        read(node, numbers);
        expect(node, numbers.size() == 3, "three numbers: [x, y, z]");
        value = {numbers[0], numbers[1], numbers[2]};
    }
    /// A pack reaches no file outside itself.
    void read(const toml::node& node, fs::path& value) const {
        std::string name;
        read(node, name);
        std::replace(name.begin(), name.end(), '\\', '/');
        std::error_code ignored;
        value = fs::weakly_canonical(file_.parent_path() / name, ignored);
        const fs::path inside = value.lexically_relative(fs::weakly_canonical(pack_, ignored));
        expect(node, !inside.empty() && *inside.begin() != "..", "a path inside the pack");
    }
    void read(const toml::node& node, std::optional<Camera>& value) const {
        Table table = inner(node);
        Camera& camera = value.emplace();
        table.need("target", camera.target);
        table.may("yaw", camera.yaw_degrees);
        table.may("pitch", camera.pitch_degrees);
        table.need("distance", camera.distance);
        table.require("distance", camera.distance > 0, "above 0");
        table.refuse_unknown_keys();
    }
    void read(const toml::node& node, FaultRecipe& fault) const {
        Table table = inner(node);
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
    void read(const toml::node& node, Variant& variant) const {
        Table table = inner(node);
        table.need("joint", variant.joint);
        table.may("camera", variant.camera);
        table.may("solution", variant.solution);
        table.may("faults", variant.faults);
        table.refuse_unknown_keys();
    }
    template <typename Value>
    void read(const toml::node& node, std::vector<Value>& values) const {
        expect(node, node.is_array(), "a list in square brackets");
        values.clear();
        for (const toml::node& item : *node.as_array()) {
            read(item, values.emplace_back());
        }
    }

    const toml::table& table_;
    fs::path file_;
    fs::path pack_;
    std::string_view key_;
    std::vector<std::string_view> known_;
};

void read_setting(Table& table, Lesson& lesson) {
    table.may("model", lesson.model);
    if (!lesson.needs_model() && !lesson.model.starts_with(builtin_prefix)) {
        fs::path file;
        table.need("model", file);
        lesson.model = file.string();
    }
    table.may("bind", lesson.bind);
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
    Table table(document, file, pack_folder);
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
    Table table(document, file, folder);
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
