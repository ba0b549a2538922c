#pragma once

// Reading a pack to its end, whatever is wrong with it.

#include <set>

#include "exercises/lesson.h"
#include "exercises/pack_problem.h"

namespace weightroom {

struct Exhibit;

/// Where a TOML file gives a piece of text, so that what is later found wrong with it has a line.
struct Mention {
    std::filesystem::path file;
    int line = 0;
    std::string key;
    std::string text;
    std::filesystem::path path; ///< What it names, if that is a file or a folder.

    PackProblem problem(std::string message, PackProblem::Level level = PackProblem::Level::error) const {
        return {file, line, std::move(message), level};
    }
};

struct ReadingLog {
    std::string only_lesson; ///< Given, no other lesson is read.

    PackProblems problems;
    std::vector<Mention> mentions;       ///< Each [[variant]] has one too, with no text.
    std::vector<std::string> lesson_ids; ///< All that pack.toml lists.
    std::set<std::string> unsound;       ///< The lessons that were read only in part.
    bool for_students = false;

    /// Throws InputError if there is a problem.
    void throw_first() const;
};

/// As much as can be read. A file that is only named, such as a model or a solution, is not looked at.
Pack read_pack(const std::filesystem::path& folder, ReadingLog& log);
std::vector<Exhibit> read_exhibits(const Pack& pack, ReadingLog& log);

/// Its lesson.toml.
std::filesystem::path file_of(const Lesson& lesson);

} // namespace weightroom
