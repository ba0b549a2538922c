#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace weightroom {

/// Something that is wrong with a pack, or that could not be shown to be right.
struct PackProblem {
    enum class Level : std::uint8_t {
        error,   ///< The pack fails its check.
        warning, ///< It passes, but its author should look.
        note,    ///< What was not proved, and why.
    };

    std::filesystem::path file;
    int line = 0;        ///< From 1. With 0, it is about the whole file.
    std::string message; ///< The cause and what to do, without the file or the line.
    Level level = Level::error;
    /// For what came of playing a variant: the same for an author who has seen no file and no seed.
    std::string on_screen;

    /// "shoulder/lesson.toml, line 3: ...".
    std::string text() const;
    bool operator==(const PackProblem&) const = default;
};

using PackProblems = std::vector<PackProblem>;

/// "error", "warning" or "note".
std::string_view name_of(PackProblem::Level level);

/// The problem in the text of an InputError. If that begins with `file`, and a line, they are taken off it.
PackProblem problem_from(std::string_view error, const std::filesystem::path& file, int line = 0);

} // namespace weightroom
