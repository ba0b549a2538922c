#include "app/screens/typed_numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

#include "engine/text.h"

namespace weightroom {

std::optional<float> typed_number(std::string_view typed) {
    constexpr float largest = 1e9F; // As in an Action.
    std::string text(trimmed(typed));
    std::ranges::replace(text, ',', '.');
    float value = 0;
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
    return parsed.ec == std::errc() && parsed.ptr == end && std::abs(value) < largest ? std::optional(value)
                                                                                      : std::nullopt;
}

std::vector<float> typed_numbers(std::string_view typed) {
    std::istringstream stream{std::string(typed)};
    std::vector<float> numbers;
    for (std::string word; stream >> word;) {
        const auto number = typed_number(word.substr(0, word.find_last_not_of(",;") + 1));
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace weightroom
