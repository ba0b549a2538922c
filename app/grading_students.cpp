#include "app/grading_students.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/text.h"

namespace weightroom {
namespace {

bool began_together(const JudgedWork& one, const JudgedWork& other) {
    return one.lesson == other.lesson && one.attempt.header.started == other.attempt.header.started &&
           one.attempt.header.seed == other.attempt.header.seed;
}

bool goes_on_from(const JudgedWork& longer, const JudgedWork& shorter) {
    const std::size_t size = shorter.trail.size();
    return began_together(longer, shorter) && longer.trail.size() >= size &&
           (size == 0 || longer.trail[size - 1] == shorter.trail.back());
}

std::string named_with_id(const progress::Sender& who) {
    return who.student_id.empty() ? who.name : fmt::format("{} ({})", who.name, who.student_id);
}

/// The hand-ins so far, by each detail of their senders, so that a new one is compared with only a few.
class SenderIndex {
public:
    void add(const progress::Sender& sender, std::size_t student) {
        for (std::string& detail : details_of(sender)) {
            known_.emplace(std::move(detail), std::pair(&sender, student));
        }
    }

    /// The first of them that it is from, if any.
    std::optional<std::size_t> student_of(const progress::Sender& sender) const {
        std::set<std::size_t> students;
        for (const std::string& detail : details_of(sender)) {
            for (auto [known, end] = known_.equal_range(detail); known != end; ++known) {
                if (progress::same_sender(*known->second.first, sender)) {
                    students.insert(known->second.second);
                }
            }
        }
        return students.empty() ? std::nullopt : std::optional(*students.begin());
    }

private:
    /// A name is never enough by itself, so it is left out.
    static std::vector<std::string> details_of(const progress::Sender& sender) {
        std::vector details{progress::plain_detail(sender.student_id), progress::plain_detail(sender.email),
                            progress::plain_detail(sender.key)};
        std::erase(details, "");
        return details;
    }

    std::multimap<std::string, std::pair<const progress::Sender*, std::size_t>> known_;
};

} // namespace

std::vector<StudentsWork> by_student(std::vector<JudgedHandIn>& hand_ins) {
    std::vector<StudentsWork> students;
    SenderIndex senders;
    for (JudgedHandIn& hand_in : hand_ins) {
        const std::size_t index = senders.student_of(hand_in.sender).value_or(students.size());
        senders.add(hand_in.sender, index);
        StudentsWork& student = index < students.size() ? students[index] : students.emplace_back();
        student.hand_ins.push_back(&hand_in);
        for (JudgedWork& work : std::exchange(hand_in.work, {})) {
            std::erase_if(student.work, [&](const JudgedWork& known) { return goes_on_from(work, known); });
            if (std::ranges::none_of(student.work,
                                     [&](const JudgedWork& known) { return goes_on_from(known, work); })) {
                student.work.push_back(std::move(work));
            }
        }
    }
    for (StudentsWork& student : students) {
        std::ranges::stable_sort(student.work, {}, [](const JudgedWork& work) {
            return std::pair(work.attempt.header.started, work.attempt.updated);
        });
    }
    return students;
}

void flag_identical(std::vector<StudentsWork>& students) {
    using Likeness = std::tuple<const Lesson*, std::size_t, std::string_view>;
    const auto likenesses = [](const JudgedWork& work) {
        std::vector<Likeness> keys;
        if (work.fingerprint) {
            keys.emplace_back(work.lesson, *work.fingerprint, "has the very same Actions as");
        }
        if (!work.trail.empty()) {
            keys.emplace_back(work.lesson, work.trail.front(), "began as a copy of");
        }
        return keys;
    };
    std::map<Likeness, std::set<const StudentsWork*>> alike;
    for (const StudentsWork& student : students) {
        for (const JudgedWork& work : student.work) {
            for (const Likeness& key : likenesses(work)) {
                alike[key].insert(&student);
            }
        }
    }
    for (StudentsWork& student : students) {
        for (JudgedWork& work : student.work) {
            for (const Likeness& key : likenesses(work)) {
                const std::set<const StudentsWork*>& group = alike[key];
                if (group.size() < 2) {
                    continue;
                }
                const StudentsWork* other = *std::next(group.begin(), *group.begin() == &student ? 1 : 0);
                work.attempt.flags.push_back(
                    {FlagKind::identical_actions,
                     fmt::format("It {} an attempt by {}{}. That does not say whose came first.",
                                 std::get<2>(key), named_with_id(other->who()),
                                 group.size() > 2 ? ", and by " + counted(group.size() - 2, "other", "others")
                                                  : "")});
                break;
            }
        }
    }
}

} // namespace weightroom
