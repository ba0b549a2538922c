#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace weightroom {

/// "my knight.png" for "my%20knight.png".
inline std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string_view digits = uri.substr(at + 1, 2);
        unsigned char code = 0;
        if (uri[at] == '%' &&
            std::from_chars(digits.begin(), digits.end(), code, 16).ptr - digits.begin() == 2) {
            text += static_cast<char>(code);
            at += 2;
        } else {
            text += uri[at];
        }
    }
    return text;
}

} // namespace weightroom
