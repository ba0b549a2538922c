#pragma once

// Markdown, lengths of time and dates as plain text, for the screens, the pages and the command line alike.

#include <string>
#include <string_view>

#include "progress/schedule.h"

namespace weightroom {

/// Markdown without its marks, a block to a line.
std::string plain_words(std::string_view markdown);
/// "10 minutes", "1 day", "5.4 months".
std::string interval_in_words(progress::Interval interval);
/// "1 Mar 2026, 09:30", in the local time zone.
std::string date_in_words(progress::Time time);

} // namespace weightroom
