#include "app/screens/typed_weight.h"

#include <algorithm>
#include <charconv>

namespace weightroom {

std::optional<float> parse_weight(std::string text) {
    std::ranges::replace(text, ',', '.');
    const bool percent = text.ends_with('%');
    const char* end = text.data() + text.size() - (percent ? 1 : 0);
    float value = 0;
    const auto read = std::from_chars(text.data(), end, value);
    value /= percent ? 100.0F : 1.0F;
    return read.ec == std::errc() && read.ptr == end && value >= 0 && value <= 1 ? std::optional(value)
                                                                                 : std::nullopt;
}

} // namespace weightroom
