#pragma once

// Naming a lesson among several packs, and choosing which of its variants a student gets.

#include "exercises/lesson.h"

namespace weightroom {

/// "PACK/ID", which `find_lesson` takes, and which no other lesson has.
inline std::string full_id(const Lesson& lesson) {
    return lesson.pack + "/" + lesson.id;
}

/// Whether `name` is the lesson's id, or its full id.
inline bool goes_by(const Lesson& lesson, std::string_view name) {
    return name == lesson.id || name == full_id(lesson);
}

/// Whether `lesson` advises doing `earlier` first. A bare id among its prerequisites is of its own pack.
bool is_prerequisite(const Lesson& earlier, const Lesson& lesson);

/// As its author sees it: "Variant 2", or "Worked example".
std::string variant_title(const Lesson& lesson, Seed seed);

/// The first seed from this one on whose variant is not an `example`.
Seed dealt_seed(const Lesson& lesson, Seed seed);

/// The seed of a student's first attempt; each later one is `dealt_seed` of one more than the last. Where the
/// pack has `personal_variants` it is a hash of the student id, or of the name if there is no id, that is the
/// same on every machine. Spaces, and the case of A to Z, make no difference.
Seed first_seed(const Pack& pack, const Lesson& lesson, std::string_view student_id, std::string_view name);

} // namespace weightroom
