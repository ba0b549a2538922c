#include "exercises/reflection_marks.h"

#include <algorithm>

namespace weightroom {

const ReflectionCard* marked_card(const Lesson& lesson) {
    return !lesson.cards.empty() && std::ranges::count(lesson.criteria, Criterion::reflected) > 0
               ? &lesson.cards.front()
               : nullptr;
}

double reflection_worth(const Lesson& lesson) {
    return marked_card(lesson) == nullptr
               ? 0
               : static_cast<double>(lesson.marks) / static_cast<double>(lesson.criteria.size());
}

} // namespace weightroom
