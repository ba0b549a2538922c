#pragma once

// The values of a pack that more than one of its files may hold.

#include "exercises/lesson.h"
#include "exercises/toml_table.h"

namespace weightroom {

// toml_values.cpp
void read_value(const TomlTable& table, const toml::node& node, BindMethod& value);
void read_value(const TomlTable& table, const toml::node& node, Axis& value);
void read_value(const TomlTable& table, const toml::node& node, View& value);
void read_value(const TomlTable& table, const toml::node& node, GateKind& value);
void read_value(const TomlTable& table, const toml::node& node, FaultKind& value);
void read_value(const TomlTable& outer, const toml::node& node, Camera& camera);
/// The key "model", if it is there: "builtin:NAME", or the path of a file inside the pack.
void read_model_key(TomlTable& table, std::string& model);
/// Nothing, and a problem in the log, when the file is not TOML.
std::optional<toml::table> read_toml(const std::filesystem::path& file, ReadingLog& log);
/// The text of the file that the key names. Nothing when that has been refused.
std::optional<std::string> text_named(TomlTable& table, const char* key, const std::filesystem::path& file,
                                      ReadingLog& log);

// fault_reader.cpp
void read_value(const TomlTable& outer, const toml::node& node, FaultRecipe& fault);

// study_reader.cpp
void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Goal>& value);
void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Question>& value);
void read_value(const TomlTable& outer, const toml::node& node, std::shared_ptr<const Study>& value);

template <typename Value>
void read_value(const TomlTable& table, const toml::node& node, std::optional<Value>& value) {
    read_value(table, node, value.emplace());
}

} // namespace weightroom
