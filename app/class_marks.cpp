#include "app/class_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "app/open_work.h"
#include "engine/text.h"

namespace weightroom {
namespace {

double to_hundredths(double mark) {
    return std::round(mark * 100) / 100;
}

/// The very same sender, or else the one student who is the same person. It never guesses between two.
std::optional<std::size_t> student_who_sent(const std::vector<GradedStudent>& students,
                                            const progress::Sender& sender) {
    auto found = std::ranges::find(students, sender, &GradedStudent::who);
    if (found == students.end()) {
        const auto same = [&](const GradedStudent& student) {
            return progress::same_sender(student.who, sender);
        };
        found = std::ranges::count_if(students, same) == 1 ? std::ranges::find_if(students, same) : found;
    }
    return found == students.end() ? std::nullopt
                                   : std::optional(static_cast<std::size_t>(found - students.begin()));
}

} // namespace

MarkedClass::MarkedClass(std::shared_ptr<const GradedClass> graded, progress::Store& store)
    : graded_(std::move(graded)) {
    std::map<std::array<std::string, 4>, std::optional<std::size_t>> known;
    for (const auto& [sender, about, remark] : using_store([&] { return progress::remarks_in(store); })) {
        const auto [student, is_new] =
            known.try_emplace({sender.name, sender.student_id, sender.email, sender.key});
        if (is_new) {
            student->second = student_who_sent(graded_->students, sender);
        }
        for (std::size_t lesson = 0; student->second && lesson < graded_->lessons.size(); ++lesson) {
            if (graded_->lessons[lesson]->pack == about.pack &&
                graded_->lessons[lesson]->id == about.lesson) {
                remarks_[{*student->second, lesson, about.card}] = remark;
            }
        }
    }
}

progress::Remark MarkedClass::remark(const RemarkPlace& place) const {
    const auto found = remarks_.find(place);
    return found == remarks_.end() ? progress::Remark{} : found->second;
}

std::string MarkedClass::basis_of(const RemarkPlace& place) const {
    const GradedLesson& work = graded_->students[place.student].lessons[place.lesson];
    if (!place.card.empty()) {
        const progress::Reflection* answer = markable_answer(work);
        return answer != nullptr ? answer->answer : "";
    }
    const GradedAttempt* counted = work.counted();
    return counted == nullptr
               ? ""
               : progress::iso_text(counted->header.started) + " " + mark_in_words(counted->mark);
}

void MarkedClass::set_remark(const RemarkPlace& place, std::optional<double> mark, std::string_view comment,
                             progress::Store& store, std::string_view instructor) {
    const Lesson& lesson = *graded_->lessons[place.lesson];
    const progress::StoredRemark stored{graded_->students[place.student].who,
                                        {lesson.pack, lesson.id, place.card},
                                        {mark ? std::optional(to_hundredths(*mark)) : std::nullopt,
                                         std::string(trimmed(comment)), basis_of(place)}};
    using_store([&] { progress::put_remark(store, instructor, stored); });
    remarks_[place] = stored.remark;
}

bool MarkedClass::outdated(const RemarkPlace& place) const {
    const auto found = remarks_.find(place);
    return found != remarks_.end() && found->second.mark && found->second.basis != basis_of(place);
}

FinalMark MarkedClass::final_mark(std::size_t student, std::size_t lesson) const {
    const GradedLesson& work = graded_->students[student].lessons[lesson];
    const progress::Remark whole = remark({student, lesson, ""});
    FinalMark result{.earned = work.mark(),
                     .overridden = whole.mark.has_value(),
                     .by_hand = whole.mark.has_value(),
                     .commented = !whole.comment.empty(),
                     .outdated = outdated({student, lesson, ""})};
    if (const ReflectionCard* card = marked_card(*graded_->lessons[lesson])) {
        const RemarkPlace place{student, lesson, card->id};
        const progress::Remark answer = remark(place);
        result.commented = result.commented || !answer.comment.empty();
        if (answer.mark && result.earned && markable_answer(work) != nullptr) {
            const double lost = (1 - *answer.mark) * reflection_worth(*graded_->lessons[lesson]);
            result.earned = to_hundredths(std::max(0.0, *result.earned - lost));
            result.by_hand = true;
            result.outdated = result.outdated || outdated(place);
        }
    }
    result.mark = whole.mark ? whole.mark : result.earned;
    return result;
}

double MarkedClass::total(std::size_t student) const {
    double sum = 0;
    for (std::size_t lesson = 0; lesson < graded_->lessons.size(); ++lesson) {
        sum += final_mark(student, lesson).mark.value_or(0);
    }
    return sum;
}

std::vector<std::size_t> MarkedClass::lessons_set() const {
    std::vector<std::size_t> all(graded_->lessons.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::size_t> set;
    std::ranges::copy_if(all, std::back_inserter(set), [&](std::size_t lesson) {
        const auto attempted = [&](const GradedStudent& student) {
            return !student.lessons[lesson].attempts.empty();
        };
        const auto remarked = [&](const auto& entry) {
            return entry.first.lesson == lesson && (entry.second.mark || !entry.second.comment.empty());
        };
        return std::ranges::any_of(graded_->students, attempted) || std::ranges::any_of(remarks_, remarked);
    });
    return set.empty() ? all : set;
}

double MarkedClass::possible() const {
    double sum = 0;
    for (const std::size_t lesson : lessons_set()) {
        sum += static_cast<double>(graded_->lessons[lesson]->marks);
    }
    return sum;
}

std::optional<double> MarkedClass::mean(std::size_t lesson) const {
    double sum = 0;
    int count = 0;
    for (std::size_t student = 0; student < graded_->students.size(); ++student) {
        if (const auto mark = final_mark(student, lesson).mark) {
            sum += *mark;
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional(sum / count);
}

progress::Gradebook MarkedClass::gradebook() const {
    progress::Gradebook book;
    for (const auto& lesson : graded_->lessons) {
        book.columns.push_back(
            {lesson->title, to_hundredths(static_cast<double>(lesson->marks)), lesson->id});
    }
    for (const GradedStudent& student : graded_->students) {
        progress::GradebookStudent row{.name = student.who.name,
                                       .id = student.who.student_id,
                                       .email = student.who.email,
                                       .file = student.files.empty() ? "" : student.files.back().title()};
        for (std::size_t lesson = 0; lesson < graded_->lessons.size(); ++lesson) {
            row.marks.push_back(final_mark(book.students.size(), lesson).mark);
        }
        book.students.push_back(std::move(row));
    }
    return book;
}

const progress::Reflection* markable_answer(const GradedLesson& work) {
    const GradedAttempt* counted = work.counted();
    return counted != nullptr && !counted->reflections.empty() &&
                   std::ranges::count(counted->judged.met, Criterion::reflected) > 0
               ? &counted->reflections.back()
               : nullptr;
}

std::string mark_in_words(double mark) {
    return fmt::format("{}", to_hundredths(mark));
}

std::optional<double> typed_mark(std::string_view text, double possible) {
    text = trimmed(text);
    const bool percent = text.ends_with('%');
    std::string digits(trimmed(text.substr(0, text.size() - (percent ? 1 : 0))));
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value, std::chars_format::fixed);
    value = to_hundredths(percent ? value * possible / 100 : value);
    return error == std::errc{} && stop == end && !digits.starts_with('-') && value <= to_hundredths(possible)
               ? std::optional(value)
               : std::nullopt;
}

} // namespace weightroom
