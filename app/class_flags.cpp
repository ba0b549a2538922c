#include "app/class_flags.h"

#include <algorithm>
#include <set>

namespace weightroom {

std::string_view meaning_of(FlagKind kind) {
    switch (kind) {
        case FlagKind::marks_disagree:
            return "The hand-in claims other criteria than its Actions meet. The mark is from the Actions.";
        case FlagKind::checkpoints_differ:
            return "The stored weights are not those that the Actions give. The mark is from the Actions.";
        case FlagKind::scripted:
            return "The attempt was run from a file of Actions, and not done in the window.";
        case FlagKind::identical_actions:
            return "Another student has the same list of Actions. It does not say who copied, or that anyone "
                   "did.";
        case FlagKind::wrong_variant:
            return "The attempt is not on a variant that this student would be given.";
        case FlagKind::version:
            return "It was made with another version of the pack or of Weightroom, and judged with yours. "
                   "This casts no doubt.";
        case FlagKind::taken_on_trust:
            return "It uses weights from a file that you do not have, so they were taken as stored.";
        case FlagKind::unjudged:
            return "It could not be judged, and has no mark.";
    }
    return "";
}

std::vector<FlagKind> flags_in(const GradedLesson& work) {
    std::vector<FlagKind> kinds;
    for (const FlagKind kind : all_flag_kinds) {
        if (std::ranges::any_of(work.attempts, [&](const GradedAttempt& attempt) {
                return std::ranges::count(attempt.flags, kind, &GradeFlag::kind) > 0;
            })) {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

std::optional<FlagKind> gravest_flag(const GradedLesson& work) {
    const std::vector<FlagKind> kinds = flags_in(work);
    const auto doubt = std::ranges::find_if(kinds, casts_doubt);
    return kinds.empty() ? std::nullopt : std::optional(doubt != kinds.end() ? *doubt : kinds.front());
}

std::vector<FlagGroup> flags_by_kind(const GradedClass& graded) {
    std::map<FlagKind, std::vector<FlaggedAttempt>> flagged;
    for (std::size_t student = 0; student < graded.students.size(); ++student) {
        for (std::size_t lesson = 0; lesson < graded.lessons.size(); ++lesson) {
            const std::vector<GradedAttempt>& attempts = graded.students[student].lessons[lesson].attempts;
            for (std::size_t attempt = 0; attempt < attempts.size(); ++attempt) {
                for (const auto& [kind, detail] : attempts[attempt].flags) {
                    flagged[kind].push_back({student, lesson, attempt, detail});
                }
            }
        }
    }
    std::vector<FlagGroup> groups;
    for (auto& [kind, attempts] : flagged) {
        FlagGroup& group = groups.emplace_back(FlagGroup{kind, std::move(attempts), {}});
        for (const FlaggedAttempt& attempt : group.attempts) {
            if (group.students.empty() || group.students.back() != attempt.student) {
                group.students.push_back(attempt.student);
            }
        }
    }
    return groups;
}

std::size_t students_doubted(std::span<const FlagGroup> groups) {
    std::set<std::size_t> students;
    for (const FlagGroup& group : groups) {
        if (casts_doubt(group.kind)) {
            students.insert(group.students.begin(), group.students.end());
        }
    }
    return students.size();
}

std::vector<SharedNote> notes_by_text(const GradedClass& graded) {
    std::vector<SharedNote> notes;
    for (const GradedStudent& student : graded.students) {
        for (const std::string& text : student.notes) {
            const auto found = std::ranges::find(notes, text, &SharedNote::text);
            (found != notes.end() ? *found : notes.emplace_back(SharedNote{text, {}}))
                .names.push_back(student.who.name);
        }
    }
    std::ranges::stable_sort(notes, std::ranges::greater{},
                             [](const SharedNote& note) { return note.names.size(); });
    return notes;
}

} // namespace weightroom
