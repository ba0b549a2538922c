#pragma once

// A solution's file: one Action a line, each after the lines of its caption, which begin with #.

#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

struct SolutionLine {
    std::string caption;
    std::string action; ///< As JSON.
    bool operator==(const SolutionLine&) const = default;
};

std::vector<SolutionLine> solution_lines(std::string_view text);
std::string solution_text(const std::vector<SolutionLine>& lines);

} // namespace weightroom
