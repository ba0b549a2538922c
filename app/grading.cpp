// A class: its hand-ins are judged one at a time on each core, and only the results are kept.

#include "app/grading.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>
#include <thread>

#include "app/grading_students.h"
#include "engine/error.h"
#include "engine/text.h"
#include "exercises/dealing.h"

namespace weightroom {
namespace {

/// Each holds one whole hand-in in memory.
constexpr unsigned most_graders = 8;

JudgedHandIn judge_hand_in(const HandInPlace& place, const std::vector<Pack>& packs, Rejudger& rejudger,
                           Task& task) {
    progress::HandIn hand_in;
    try {
        hand_in = read_hand_in(place);
    } catch (const InputError& error) {
        return {place, error.what()};
    }
    JudgedHandIn judged{.place = place,
                        .sender = hand_in.sender,
                        .exported = hand_in.exported,
                        .reviews = std::move(hand_in.reviews),
                        .drills = std::move(hand_in.drills)};
    for (std::size_t index = 0; index < hand_in.work.size(); ++index) {
        const progress::AttemptHeader& header = hand_in.work[index].header;
        if (!hand_in.work[index].source.empty()) {
            continue;
        }
        const auto pack = std::ranges::find(packs, header.pack, &Pack::id);
        const auto lessons =
            pack != packs.end() ? std::span(pack->lessons) : decltype(std::span(pack->lessons))();
        if (const auto lesson = std::ranges::find(lessons, header.lesson, &Lesson::id);
            lesson != lessons.end()) {
            judged.work.push_back(judge_work(hand_in, index, *lesson, pack->marking, rejudger, task));
            judged.work.back().attempt.place = place;
        } else {
            judged.unknown_lessons.insert(header.pack + "/" + header.lesson);
        }
    }
    return judged;
}

std::vector<JudgedHandIn> judge_hand_ins(const std::vector<HandInPlace>& places,
                                         const std::vector<Pack>& packs, Task& task,
                                         const GradingWatcher& watcher) {
    std::vector<JudgedHandIn> judged(places.size());
    Rejudger rejudger;
    std::atomic<std::size_t> next = 0;
    std::mutex reporting;
    std::size_t done = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < places.size(); index = next++) {
            judged[index] = judge_hand_in(places[index], packs, rejudger, task);
            const std::scoped_lock lock(reporting);
            task.report(static_cast<float>(++done) / static_cast<float>(places.size()));
            if (watcher) {
                watcher(done, places.size());
            }
        }
    };
    std::vector<std::future<void>> graders(std::clamp(std::thread::hardware_concurrency(), 1U, most_graders));
    std::ranges::generate(graders, [&] { return std::async(std::launch::async, take_turns); });
    for (std::future<void>& grader : graders) {
        grader.get();
    }
    return judged;
}

/// The seeds that the student could have been dealt: by any name or id that they have handed in under, since
/// they may have begun before they gave an id.
std::set<Seed> seeds_dealt_to(const StudentsWork& student, const Pack& pack, const Lesson& lesson) {
    std::set<Seed> seeds;
    const auto attempts = std::ranges::count(student.work, &lesson, &JudgedWork::lesson);
    for (const JudgedHandIn* hand_in : student.hand_ins) {
        for (const std::string& id : {hand_in->sender.student_id, std::string()}) {
            Seed seed = first_seed(pack, lesson, id, hand_in->sender.name);
            for (std::ptrdiff_t attempt = 0; attempt < attempts; ++attempt) {
                seeds.insert(seed);
                seed = dealt_seed(lesson, seed + 1);
            }
        }
    }
    return seeds;
}

GradedLesson graded_lesson(const StudentsWork& student, const Pack& pack, const Lesson& lesson) {
    GradedLesson graded;
    std::vector<MarkedTry> tries;
    const std::set<Seed> own = seeds_dealt_to(student, pack, lesson);
    for (const JudgedWork& work : student.work) {
        if (work.lesson != &lesson) {
            continue;
        }
        GradedAttempt& attempt = graded.attempts.emplace_back(work.attempt);
        const auto seed = static_cast<Seed>(attempt.header.seed);
        // Another version may have dealt its variants otherwise.
        const bool same_deal = attempt.header.pack_version == lesson.pack_version;
        if (same_deal && lesson.variant(seed).example) {
            attempt.gradable = false;
            attempt.flags.push_back(
                {FlagKind::wrong_variant, "It is on the worked example's variant, which earns no marks."});
        } else if (same_deal && pack.marking.personal_variants && !lesson.needs_model() &&
                   !own.contains(seed)) {
            attempt.flags.push_back(
                {FlagKind::wrong_variant,
                 fmt::format("Its seed, {}, is not one that this student is dealt. A name or an id that was "
                             "changed after the lesson began does this too.",
                             seed)});
        }
        tries.push_back({attempt.mark, attempt.judged.begun, attempt.gradable});
    }
    graded.counts = counted_try(tries, pack.marking.counts);
    return graded;
}

GradedStudent graded_student(const StudentsWork& student, const std::vector<const Pack*>& packs) {
    GradedStudent graded{.who = student.who(), .exported = student.hand_ins.back()->exported};
    std::map<std::pair<progress::Time, progress::CardKey>, progress::Review> reviews;
    std::map<std::pair<progress::Time, std::int64_t>, progress::DrillAnswer> drills;
    std::set<std::string> unknown;
    std::set<std::string> other_names;
    for (const JudgedHandIn* hand_in : student.hand_ins) {
        graded.files.push_back(hand_in->place);
        for (const auto detail : {&progress::Sender::student_id, &progress::Sender::email}) {
            graded.who.*detail =
                (hand_in->sender.*detail).empty() ? graded.who.*detail : hand_in->sender.*detail;
        }
        for (const progress::Review& review : hand_in->reviews) {
            reviews[{review.answered, review.card}] = review;
        }
        for (const progress::DrillAnswer& answer : hand_in->drills) {
            drills[{answer.at, answer.seed}] = answer;
        }
        if (progress::plain_detail(hand_in->sender.name) != progress::plain_detail(graded.who.name)) {
            other_names.insert(hand_in->sender.name);
        }
        unknown.insert(hand_in->unknown_lessons.begin(), hand_in->unknown_lessons.end());
    }
    for (const auto& entry : reviews) {
        graded.reviews.push_back(entry.second);
    }
    for (const auto& entry : drills) {
        graded.drills.push_back(entry.second);
    }
    for (const Pack* pack : packs) {
        for (const auto& lesson : pack->lessons) {
            graded.lessons.push_back(graded_lesson(student, *pack, *lesson));
        }
    }
    if (!other_names.empty()) {
        graded.notes.push_back(fmt::format(
            "They also handed in as {}. The other details agree, so the work is graded as one student's.",
            some_of(std::vector(other_names.begin(), other_names.end()))));
    }
    if (!unknown.empty()) {
        graded.notes.push_back(fmt::format("None of your packs has {}, so their work there was not graded.",
                                           some_of(std::vector(unknown.begin(), unknown.end()))));
    }
    return graded;
}

std::vector<const Pack*> packs_attempted(const std::vector<Pack>& packs,
                                         const std::vector<StudentsWork>& students) {
    std::set<std::string> attempted;
    for (const StudentsWork& student : students) {
        for (const JudgedWork& work : student.work) {
            attempted.insert(work.lesson->pack);
        }
    }
    std::vector<const Pack*> chosen;
    for (const Pack& pack : packs) {
        if (attempted.empty() || attempted.contains(pack.id)) {
            chosen.push_back(&pack);
        }
    }
    return chosen;
}

void sort_and_note_namesakes(std::vector<GradedStudent>& students) {
    const auto folded = [](const GradedStudent& student) { return progress::plain_detail(student.who.name); };
    std::ranges::stable_sort(students, {}, [&](const GradedStudent& student) {
        return std::tuple(folded(student), student.who.student_id, student.who.key);
    });
    for (GradedStudent& student : students) {
        if (std::ranges::equal_range(students, folded(student), {}, folded).size() > 1) {
            student.notes.emplace_back(
                "Another hand-in has this name. Nothing shows that it is the same person's, so they are kept "
                "apart.");
        }
    }
}

} // namespace

GradedClass grade_hand_ins(std::span<const std::filesystem::path> files, const std::vector<Pack>& packs,
                           Task& task, const GradingWatcher& watcher) {
    FoundHandIns found = find_hand_ins(files);
    GradedClass graded{.damaged = std::move(found.unread), .passed_over = std::move(found.passed_over)};
    std::vector<JudgedHandIn> hand_ins = judge_hand_ins(found.places, packs, task, watcher);
    for (const JudgedHandIn& hand_in : hand_ins) {
        if (!hand_in.trouble.empty()) {
            graded.damaged.push_back({hand_in.place.title(), hand_in.trouble});
        }
    }
    std::erase_if(hand_ins, [](const JudgedHandIn& hand_in) { return !hand_in.trouble.empty(); });
    std::ranges::stable_sort(hand_ins, {}, &JudgedHandIn::exported);
    graded.hand_ins = hand_ins.size();

    std::vector<StudentsWork> students = by_student(hand_ins);
    flag_identical(students);
    const std::vector<const Pack*> attempted = packs_attempted(packs, students);
    for (const Pack* pack : attempted) {
        graded.lessons.insert(graded.lessons.end(), pack->lessons.begin(), pack->lessons.end());
    }
    for (const StudentsWork& student : students) {
        graded.students.push_back(graded_student(student, attempted));
    }
    sort_and_note_namesakes(graded.students);
    return graded;
}

} // namespace weightroom
