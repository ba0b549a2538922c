#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace weightroom::progress {

/// How sure a learner was, said before they saw the answer. The store keeps the number.
enum class Confidence : std::uint8_t { guessing, fairly_sure, certain };
inline constexpr std::array all_confidences{Confidence::guessing, Confidence::fairly_sure,
                                            Confidence::certain};

/// As on a button: "Fairly sure".
constexpr std::string_view title_of(Confidence confidence) {
    constexpr std::array<std::string_view, all_confidences.size()> titles{"Guessing", "Fairly sure",
                                                                          "Certain"};
    return titles[static_cast<std::size_t>(confidence)];
}

} // namespace weightroom::progress
