#pragma once

// Reading TOML that a person wrote. Every refusal names the file and the line. Keys and fixed words may be in
// any letter case. To read a new type, overload `read_value` for it in this namespace.

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <vector>

#include "engine/error.h"
#include "engine/lower_case.h"
#include "engine/math.h"
#include "engine/text.h"

namespace weightroom {

struct ReadingLog;

/// Throws InputError.
toml::table read_toml(const std::filesystem::path& file);

/// Reads the keys of one table, and knows afterwards which were never asked for.
class TomlTable {
public:
    /// Paths that the table names must lie inside `root`. With no log, the first problem is thrown as an
    /// InputError. With one, each is written there, and a value that cannot be read stays as it was.
    TomlTable(const toml::table& table, std::filesystem::path file, std::filesystem::path root,
              ReadingLog* log = nullptr)
        : table_(table), file_(std::move(file)), root_(std::move(root)), log_(log) {}

    template <typename Value>
    void may(const char* key, Value& value) {
        known_.emplace_back(key);
        if (const toml::node* node = find(key)) {
            key_ = key;
            const std::size_t before = problem_count();
            survive([&] { read_value(*this, *node, value); });
            if (problem_count() > before) {
                unsound_.emplace_back(key);
            }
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
    /// The place of the key's value among the words. By default it is the first.
    std::size_t one_of(const char* key, std::initializer_list<std::string_view> words);
    /// Fails, at the key's line, unless its value is as it must be or has been refused already.
    void require(const char* key, bool holds, std::string_view what);
    /// Fails, at the key's line, with a whole sentence.
    void refuse(const char* key, const std::string& message);
    void refuse_unknown_keys();
    bool has(const char* key) const { return find(key) != nullptr; }
    /// Whether the key was read without a problem.
    bool sound(std::string_view key) const;

    // For `read_value`, about the key that is being read.

    /// Unless it holds, the rest of this value is given up.
    void expect(const toml::node& node, bool holds, std::string_view what) const;
    /// Returns false if the reading was given up.
    template <typename Read>
    bool survive(const Read& read) const {
        try {
            read();
            return true;
        } catch (const InputError& error) {
            log_or_throw(error.what());
            return false;
        }
    }
    TomlTable inner(const toml::node& node) const;
    std::filesystem::path path_inside(const toml::node& node) const;
    void mention(const toml::node& node, const std::filesystem::path& path = {}) const;
    template <typename Values>
    void choose(const toml::node& node, typename Values::value_type& value, const Values& values) const {
        std::vector<std::string_view> names;
        names.reserve(values.size());
        for (const auto each : values) {
            names.push_back(name_of(each));
        }
        value = values[place_among(node, names)];
    }

private:
    /// A key that is missing, and the place of that problem in the log.
    struct Lack {
        std::string_view key;
        std::size_t problem = 0;
    };

    const toml::node* find(std::string_view key) const;
    std::size_t place_among(const toml::node& node, std::span<const std::string_view> words) const;
    std::string at(const toml::node& node, std::string_view message) const;
    void log_or_throw(const std::string& error) const;
    std::size_t problem_count() const;
    void refuse_missing(std::string_view wanted);
    bool known(std::string_view key) const;

    const toml::table& table_;
    std::filesystem::path file_;
    std::filesystem::path root_;
    ReadingLog* log_;
    std::string_view key_;
    std::vector<std::string_view> known_;
    std::vector<std::string_view> unsound_;
    std::vector<Lack> lacks_;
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
        if (!table.survive([&] { read_value(table, item, values.emplace_back()); })) {
            values.pop_back();
        }
    }
}

} // namespace weightroom
