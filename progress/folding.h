#pragma once

// Typed text, reduced to what should count when two texts are compared. All of it is UTF-8.

#include <string>
#include <string_view>

namespace weightroom::progress {

/// Also without the width of a letter, and the same whichever way an accent is encoded.
std::string without_case(std::string_view text);
std::string without_case_or_accents(std::string_view text);

/// As `without_case`, with one space between words and no punctuation.
std::string folded_words(std::string_view text);

/// With a space for line breaks and control characters, and nothing invisible at either end.
std::string on_one_line(std::string_view text);

} // namespace weightroom::progress
