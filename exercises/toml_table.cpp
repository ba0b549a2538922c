#include "exercises/toml_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/error.h"
#include "engine/io/text_file.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

template <typename Value>
void read_scalar(const TomlTable& table, const toml::node& node, Value& value, std::string_view what) {
    const auto found = node.value<Value>();
    table.expect(node, found.has_value(), what);
    value = found.value_or(value);
}

} // namespace

toml::table read_toml(const fs::path& file) {
    try {
        return toml::parse(read_text_file(file), file.string());
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}, line {}: this is not valid TOML. {}.", file.string(),
                                     error.source().begin.line, error.description()));
    }
}

void TomlTable::require(const char* key, bool holds, std::string_view what) {
    key_ = key;
    expect(table_.contains(key) ? *table_.get(key) : table_, holds, what);
}

void TomlTable::refuse_unknown_keys() const {
    for (const auto& [key, node] : table_) {
        if (!known(key.str())) {
            const std::string guess = did_you_mean(key.str(), known_);
            fail(node,
                 fmt::format("there is no key \"{}\".{}", key.str(), guess.empty() ? " Remove it." : guess));
        }
    }
}

void TomlTable::expect(const toml::node& node, bool holds, std::string_view what) const {
    if (!holds) {
        fail(node, fmt::format("\"{}\" must be {}.", key_, what));
    }
}

TomlTable TomlTable::inner(const toml::node& node) const {
    expect(node, node.is_table(), "a table");
    return {*node.as_table(), file_, root_};
}

fs::path TomlTable::path_inside(const toml::node& node) const {
    std::string name;
    read_value(*this, node, name);
    std::replace(name.begin(), name.end(), '\\', '/');
    std::error_code ignored;
    fs::path path = fs::weakly_canonical(file_.parent_path() / name, ignored);
    const fs::path inside = path.lexically_relative(fs::weakly_canonical(root_, ignored));
    expect(node, !inside.empty() && *inside.begin() != "..", "a path inside the pack");
    return path;
}

void TomlTable::fail(const toml::node& node, const std::string& message) const {
    throw InputError(fmt::format("{}, line {}: {}", file_.string(), node.source().begin.line, message));
}

void TomlTable::refuse_missing(std::string_view wanted) const {
    if (table_.contains(wanted)) {
        return;
    }
    for (const auto& [key, node] : table_) {
        const std::string guess = did_you_mean(key.str(), std::array{wanted});
        if (!guess.empty() && !known(key.str())) {
            fail(node,
                 fmt::format(R"("{}" is missing, and there is a key "{}".{})", wanted, key.str(), guess));
        }
    }
    fail(table_, fmt::format("\"{}\" is missing. Add it.", wanted));
}

bool TomlTable::known(std::string_view key) const {
    return std::find(known_.begin(), known_.end(), key) != known_.end();
}

void read_value(const TomlTable& table, const toml::node& node, std::string& value) {
    read_scalar(table, node, value, "text in quotes");
}

void read_value(const TomlTable& table, const toml::node& node, int& value) {
    read_scalar(table, node, value, "a whole number");
}

void read_value(const TomlTable& table, const toml::node& node, bool& value) {
    read_scalar(table, node, value, "true or false");
}

void read_value(const TomlTable& table, const toml::node& node, float& value) {
    read_scalar(table, node, value, "a number");
    table.expect(node, std::isfinite(value), "a finite number");
}

void read_value(const TomlTable& table, const toml::node& node, Vec3& value) {
    std::vector<float> numbers;
    read_value(table, node, numbers);
    table.expect(node, numbers.size() == 3, "three numbers: [x, y, z]");
    value = {numbers[0], numbers[1], numbers[2]};
}

void read_value(const TomlTable& table, const toml::node& node, fs::path& value) {
    value = table.path_inside(node);
}

} // namespace weightroom
