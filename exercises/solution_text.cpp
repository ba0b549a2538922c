#include "exercises/solution_text.h"

#include <algorithm>
#include <utility>

#include "engine/text.h"

namespace weightroom {

std::vector<SolutionLine> solution_lines(std::string_view text) {
    std::vector<SolutionLine> lines;
    std::string caption;
    for (const std::string_view raw : lines_of(text)) {
        const std::string_view line = trimmed(raw);
        if (line.starts_with('#')) {
            caption.append(caption.empty() ? "" : " ").append(trimmed(line.substr(1)));
        } else if (!line.empty()) {
            lines.push_back({std::exchange(caption, ""), std::string(line)});
        }
    }
    return lines;
}

std::string solution_text(const std::vector<SolutionLine>& lines) {
    std::string text;
    for (SolutionLine line : lines) {
        std::ranges::replace(line.caption, '\n', ' ');
        text.append(trimmed(line.caption).empty() ? "" : "# " + line.caption + "\n")
            .append(line.action + "\n");
    }
    return text;
}

} // namespace weightroom
