#include "app/in_words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "app/widgets/markdown_blocks.h"
#include "engine/platform/host.h"
#include "engine/text.h"

namespace weightroom {

std::string plain_words(std::string_view markdown) {
    std::string words;
    for (const MarkdownBlock& block : markdown_blocks(markdown)) {
        for (const MarkdownLine& cell : block.cells) {
            words += (words.empty() ? "" : "\n") + plain_text(cell);
        }
    }
    return words;
}

std::string interval_in_words(progress::Interval interval) {
    using namespace std::chrono;
    const auto in = [&](seconds unit) { return duration<double>(interval) / unit; };
    const auto whole = [&](seconds unit, const char* one, const char* many) {
        return counted(static_cast<std::size_t>(std::max(1L, std::lround(in(unit)))), one, many);
    };
    if (in(minutes(1)) < 59.5) {
        return whole(minutes(1), "minute", "minutes");
    }
    if (in(hours(1)) < 23.5) {
        return whole(hours(1), "hour", "hours");
    }
    if (interval < days(100)) {
        return whole(days(1), "day", "days");
    }
    return interval < years(2) ? fmt::format("{:.1f} months", in(months(1)))
                               : fmt::format("{:.1f} years", in(years(1)));
}

std::string date_in_words(progress::Time time) {
    const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
    const std::tm parts = local_time(seconds);
    std::array<char, 48> text{};
    return std::string(
        trimmed({text.data(), std::strftime(text.data(), text.size(), "%e %b %Y, %H:%M", &parts)}));
}

} // namespace weightroom
