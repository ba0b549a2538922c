#pragma once

// A class's flags and notes, gathered and worded once for the Class screen and the report.

#include "app/grading.h"

namespace weightroom {

/// What the flag says of an attempt, and what it does not.
std::string_view meaning_of(FlagKind kind);

inline constexpr std::string_view what_flags_prove =
    "Judging again shows that the Actions in a hand-in earn its marks. It cannot show who made them. A flag "
    "is a reason to ask, and not a verdict.";

/// The kinds that any of the attempts has, in the order of `all_flag_kinds`.
std::vector<FlagKind> flags_in(const GradedLesson& work);
/// The first of them that casts doubt, or else the first.
std::optional<FlagKind> gravest_flag(const GradedLesson& work);

/// By its places in the GradedClass.
struct FlaggedAttempt {
    std::size_t student = 0;
    std::size_t lesson = 0;
    std::size_t attempt = 0;
    std::string detail;
};

struct FlagGroup {
    FlagKind kind = FlagKind::version;
    std::vector<FlaggedAttempt> attempts; ///< Student by student.
    std::vector<std::size_t> students;    ///< Whose they are, each once.
};

/// The kinds that the class has, in the order of `all_flag_kinds`.
std::vector<FlagGroup> flags_by_kind(const GradedClass& graded);
/// How many students have a flag that casts doubt.
std::size_t students_doubted(std::span<const FlagGroup> groups);

/// One of the students' notes, with all who have it.
struct SharedNote {
    std::string text;
    std::vector<std::string> names;
};

/// The commonest first.
std::vector<SharedNote> notes_by_text(const GradedClass& graded);

} // namespace weightroom
