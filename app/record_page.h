#pragma once

// The parts that the portfolio, the class report and a student's feedback share, as HTML. Each takes plain
// text, and makes it safe.

#include "app/portfolio.h"

namespace weightroom {

/// From the doctype to the page's heading. `kind` is such as "Weightroom portfolio".
std::string page_opening(std::string_view kind, std::string_view title, progress::Time made,
                         std::string_view more_style = {});
inline constexpr const char* page_ending = "</main></body></html>\n";

std::string headlines_html(const std::vector<Headline>& headlines);
std::string criteria_html(const std::vector<PortfolioAttempt::Criterion>& criteria);
/// Someone's own words, with their line breaks.
std::string quotation_html(std::string_view text);
std::string chart_html(const Chart& chart);

} // namespace weightroom
