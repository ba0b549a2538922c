#include "exercises/pack_problem.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace weightroom {

std::string PackProblem::text() const {
    return line > 0 ? fmt::format("{}, line {}: {}", file.string(), line, message)
                    : fmt::format("{}: {}", file.string(), message);
}

std::string_view name_of(PackProblem::Level level) {
    constexpr std::array names{"error", "warning", "note"};
    return names[static_cast<std::size_t>(level)];
}

PackProblem problem_from(std::string_view error, const std::filesystem::path& file, int line) {
    constexpr std::string_view before_line = ", line ";
    if (error.starts_with(file.native())) {
        std::string_view rest = error.substr(file.native().size());
        if (rest.starts_with(before_line)) {
            rest = {std::from_chars(rest.begin() + before_line.size(), rest.end(), line).ptr, rest.end()};
        }
        error = rest.starts_with(": ") ? rest.substr(2) : error;
    }
    return {file, line, std::string(error)};
}

} // namespace weightroom
