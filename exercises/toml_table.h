#pragma once

// Reading TOML that a person wrote. Every refusal is an InputError that names the file and the line.
// To read a new type, overload `read_value` for it in this namespace.

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <vector>

#include "engine/math.h"
#include "engine/text.h"

namespace weightroom {

toml::table read_toml(const std::filesystem::path& file);

/// Reads the keys of one table, and knows afterwards which were never asked for.
class TomlTable {
public:
    /// Paths that the table names must lie inside `root`.
    TomlTable(const toml::table& table, std::filesystem::path file, std::filesystem::path root)
        : table_(table), file_(std::move(file)), root_(std::move(root)) {}

    template <typename Value>
    void may(const char* key, Value& value) {
        known_.emplace_back(key);
        if (const toml::node* node = table_.get(key)) {
            key_ = key;
            read_value(*this, *node, value);
        }
    }
    template <typename Value>
    void need(const char* key, Value& value) {
        refuse_missing(key);
        may(key, value);
        if constexpr (std::is_same_v<Value, std::string>) {
            require(key, !trimmed(value).empty(), "more than blank");
        }
    }
    /// Fails, at the key's line, unless its value is as it must be.
    void require(const char* key, bool holds, std::string_view what);
    void refuse_unknown_keys() const;

    // For `read_value`, about the key that is being read.

    void expect(const toml::node& node, bool holds, std::string_view what) const;
    TomlTable inner(const toml::node& node) const;
    std::filesystem::path path_inside(const toml::node& node) const;
    template <typename Values>
    void choose(const toml::node& node, typename Values::value_type& value, const Values& values) const {
        const auto chosen = value_named(values, node.value_or(std::string_view()));
        expect(node, chosen.has_value(), "one of: " + names_of(values));
        value = chosen.value_or(value);
    }

private:
    [[noreturn]] void fail(const toml::node& node, const std::string& message) const;
    void refuse_missing(std::string_view wanted) const;
    bool known(std::string_view key) const;

    const toml::table& table_;
    std::filesystem::path file_;
    std::filesystem::path root_;
    std::string_view key_;
    std::vector<std::string_view> known_;
};

void read_value(const TomlTable& table, const toml::node& node, std::string& value);
void read_value(const TomlTable& table, const toml::node& node, int& value);
void read_value(const TomlTable& table, const toml::node& node, bool& value);
void read_value(const TomlTable& table, const toml::node& node, float& value);
void read_value(const TomlTable& table, const toml::node& node, Vec3& value);
void read_value(const TomlTable& table, const toml::node& node, std::filesystem::path& value);

template <typename Value>
void read_value(const TomlTable& table, const toml::node& node, std::vector<Value>& values) {
    table.expect(node, node.is_array(), "a list in square brackets");
    values.clear();
    for (const toml::node& item : *node.as_array()) {
        read_value(table, item, values.emplace_back());
    }
}

} // namespace weightroom
