#include "engine/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <vector>

namespace weightroom {
namespace {

/// Levenshtein distance, blind to letter case.
std::size_t edits_between(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string did_you_mean(std::string_view word, std::span<const std::string_view> known) {
    // A misspelling has one wrong letter, and up to one more for every three of its own.
    std::size_t fewest = word.size() / 3 + 2;
    std::string suggestion;
    for (const std::string_view candidate : known) {
        if (const std::size_t edits = edits_between(word, candidate); edits < fewest) {
            fewest = edits;
            suggestion = fmt::format(" Did you mean \"{}\"?", candidate);
        }
    }
    return suggestion;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blank);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

std::optional<std::size_t> index_written(std::string_view text, std::size_t count) {
    std::size_t index = 0;
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, index);
    if (parsed.ec != std::errc() || parsed.ptr != end || index >= count) {
        return std::nullopt;
    }
    return index;
}

std::string some_of(std::span<const std::string> names) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> items(
        names.begin(), names.begin() + static_cast<std::ptrdiff_t>(std::min(names.size(), most_named)));
    if (names.size() > most_named) {
        items.push_back(fmt::format("{} more", names.size() - most_named));
    }
    std::string text;
    for (std::size_t at = 0; at < items.size(); ++at) {
        text += (at == 0 ? "" : at + 1 == items.size() ? " or " : ", ") + items[at];
    }
    return text;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return fmt::format("{} {}", digits, count == 1 ? one : many);
}

} // namespace weightroom
