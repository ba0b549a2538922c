#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// ` Did you mean "x"?` for the known word that `word` is most likely a misspelling of, or else empty.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> known);

/// Without the spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);

/// The text cut at each line feed.
std::vector<std::string_view> lines_of(std::string_view text);

/// The number that the whole text spells, if it is below `count`.
std::optional<std::size_t> index_written(std::string_view text, std::size_t count);

/// "a", "a or b", "a, b, c or 12 more".
std::string some_of(std::span<const std::string> names);

/// "1 vertex", "1,204 vertices".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

inline std::string vertices_counted(std::size_t count) {
    return counted(count, "vertex", "vertices");
}

/// The member of `values` for which `name_of` gives `name`.
template <typename Values>
std::optional<typename Values::value_type> value_named(const Values& values, std::string_view name) {
    for (const auto value : values) {
        if (name_of(value) == name) {
            return value;
        }
    }
    return std::nullopt;
}

/// "a, b, c": what `name_of` gives for each of `values`.
template <typename Values>
std::string names_of(const Values& values) {
    std::string list;
    for (const auto value : values) {
        list.append(list.empty() ? "" : ", ").append(name_of(value));
    }
    return list;
}

} // namespace weightroom
