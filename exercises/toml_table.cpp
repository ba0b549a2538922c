#include "exercises/toml_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/text_file.h"
#include "exercises/pack_files.h"
#include "exercises/pack_reading.h"

namespace weightroom {
namespace {

namespace fs = std::filesystem;

template <typename Value>
void read_scalar(const TomlTable& table, const toml::node& node, Value& value, std::string_view what) {
    const auto found = node.value<Value>();
    table.expect(node, found.has_value(), what);
    value = found.value_or(value);
}

/// Empty unless `given` looks like a misspelling of the key that is missing.
std::string missing_but_near(std::string_view wanted, std::string_view given) {
    const std::string guess = did_you_mean(given, std::array{wanted});
    return guess.empty()
               ? ""
               : fmt::format(R"("{}" is missing, and there is a key "{}".{})", wanted, given, guess);
}

int line_of(const toml::node& node) {
    return static_cast<int>(node.source().begin.line);
}

/// What to do about the usual causes of a line that is not TOML.
std::string_view toml_advice(std::string_view line) {
    const std::size_t equals = line.find('=');
    const std::string_view value = trimmed(line.substr(equals == std::string_view::npos ? 0 : equals + 1));
    if (line.find("“") != std::string_view::npos || line.find("”") != std::string_view::npos) {
        return R"( Text goes between straight quotes, "like this", and a word processor curls them.)";
    }
    if (value.find('\\') != std::string_view::npos) {
        return " Write a path with / in place of \\.";
    }
    if (equals != std::string_view::npos && !value.empty() && value.find('"') == std::string_view::npos &&
        std::isalpha(static_cast<unsigned char>(value.front())) != 0) {
        return " Put text between quotes. Only true and false, in lower case, need none.";
    }
    return "";
}

} // namespace

toml::table read_toml(const fs::path& file) {
    const std::string text = read_text_file(file);
    try {
        return toml::parse(text, file.string());
    } catch (const toml::parse_error& error) {
        const std::size_t number = error.source().begin.line;
        const std::vector<std::string_view> lines = lines_of(text);
        throw InputError(fmt::format("{}, line {}: this is not valid TOML. {}.{}", file.string(), number,
                                     error.description(),
                                     number - 1 < lines.size() ? toml_advice(lines[number - 1]) : ""));
    }
}

std::size_t TomlTable::one_of(const char* key, std::initializer_list<std::string_view> words) {
    known_.emplace_back(key);
    key_ = key;
    std::size_t place = 0;
    if (const toml::node* node = find(key)) {
        survive([&] { place = place_among(*node, words); });
    }
    return place;
}

void TomlTable::require(const char* key, bool holds, std::string_view what) {
    if (!holds && sound(key)) {
        refuse(key, fmt::format("\"{}\" must be {}.", key, what));
    }
}

void TomlTable::refuse(const char* key, const std::string& message) {
    log_or_throw(at(has(key) ? *find(key) : table_, message));
}

void TomlTable::refuse_unknown_keys() {
    for (const auto& entry : table_) {
        const std::string_view key = entry.first.str();
        const toml::node& node = entry.second;
        const auto lack = std::ranges::find_if(
            lacks_, [&](const Lack& one) { return !missing_but_near(one.key, key).empty(); });
        if (known(key)) {
            if (find(lower_case(key)) != &node) {
                log_or_throw(at(
                    node, fmt::format("\"{}\" is given twice, in different letter case. Remove one.", key)));
            }
        } else if (lack != lacks_.end()) {
            // Only now is it certain that the key has no meaning of its own.
            log_->problems[lack->problem] = {file_, line_of(node), missing_but_near(lack->key, key)};
            lacks_.erase(lack);
        } else {
            const std::string guess = did_you_mean(key, known_);
            log_or_throw(at(
                node, fmt::format("there is no key \"{}\".{}", key, guess.empty() ? " Remove it." : guess)));
        }
    }
}

bool TomlTable::sound(std::string_view key) const {
    return std::ranges::count(unsound_, key) == 0;
}

void TomlTable::expect(const toml::node& node, bool holds, std::string_view what) const {
    if (!holds) {
        throw InputError(at(node, fmt::format("\"{}\" must be {}.", key_, what)));
    }
}

TomlTable TomlTable::inner(const toml::node& node) const {
    expect(node, node.is_table(), "a table");
    return {*node.as_table(), file_, root_, log_};
}

fs::path TomlTable::path_inside(const toml::node& node) const {
    std::string name;
    read_scalar(*this, node, name, "text in quotes");
    const auto path = path_within(root_, file_.parent_path(), name);
    expect(node, path && !trimmed(name).empty(),
           "a path inside the pack, from this file's folder, that no link leads out of");
    mention(node, path.value_or(""));
    return path.value_or("");
}

void TomlTable::mention(const toml::node& node, const fs::path& path) const {
    if (log_ != nullptr) {
        log_->mentions.push_back(
            {file_, line_of(node), std::string(key_), node.value_or(std::string()), path});
    }
}

const toml::node* TomlTable::find(std::string_view key) const {
    const toml::node* found = table_.get(key);
    for (const auto& [name, node] : table_) {
        found = found == nullptr && lower_case(name.str()) == key ? &node : found;
    }
    return found;
}

std::size_t TomlTable::place_among(const toml::node& node, std::span<const std::string_view> words) const {
    const std::string word = lower_case(trimmed(node.value_or(std::string_view())));
    std::string list;
    for (std::size_t place = 0; place < words.size(); ++place) {
        if (words[place] == word) {
            return place;
        }
        list.append(place == 0 ? "" : ", ").append(words[place]);
    }
    throw InputError(
        at(node, fmt::format("\"{}\" must be one of: {}.{}", key_, list, did_you_mean(word, words))));
}

std::string TomlTable::at(const toml::node& node, std::string_view message) const {
    return fmt::format("{}, line {}: {}", file_.string(), line_of(node), message);
}

void TomlTable::log_or_throw(const std::string& error) const {
    if (log_ == nullptr) {
        throw InputError(error);
    }
    log_->problems.push_back(problem_from(error, file_));
}

std::size_t TomlTable::problem_count() const {
    return log_ == nullptr ? 0 : log_->problems.size();
}

void TomlTable::refuse_missing(std::string_view wanted) {
    if (find(wanted) != nullptr || !sound(wanted)) {
        return;
    }
    for (const auto& [key, node] : table_) {
        const std::string near = missing_but_near(wanted, key.str());
        if (log_ == nullptr && !near.empty() && !known(key.str())) {
            throw InputError(at(node, near));
        }
    }
    log_or_throw(at(table_, fmt::format("\"{}\" is missing. Add it.", wanted)));
    lacks_.push_back({wanted, problem_count() - 1});
    unsound_.push_back(wanted);
}

bool TomlTable::known(std::string_view key) const {
    return std::ranges::count(known_, lower_case(key)) > 0;
}

void read_value(const TomlTable& table, const toml::node& node, std::string& value) {
    read_scalar(table, node, value, "text in quotes");
    table.mention(node);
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
    const toml::array* numbers = node.as_array();
    table.expect(node, numbers != nullptr && numbers->size() == 3, "three numbers: [x, y, z]");
    read_value(table, (*numbers)[0], value.x);
    read_value(table, (*numbers)[1], value.y);
    read_value(table, (*numbers)[2], value.z);
}

void read_value(const TomlTable& table, const toml::node& node, fs::path& value) {
    value = table.path_inside(node);
}

} // namespace weightroom
