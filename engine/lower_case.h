#pragma once

#include <string>
#include <string_view>

namespace weightroom {

/// Changes A to Z alone, whatever the locale.
inline std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

} // namespace weightroom
