#include "exercises/toml_values.h"

#include "assets/characters/characters.h"
#include "engine/io/text_file.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"

namespace weightroom {

namespace fs = std::filesystem;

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

} // namespace weightroom
