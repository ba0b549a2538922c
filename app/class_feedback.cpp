#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/class_digest.h"
#include "app/class_report.h"
#include "app/html.h"
#include "app/record_page.h"
#include "engine/error.h"
#include "engine/io/file.h"
#include "engine/text.h"
#include "progress/folding.h"

namespace weightroom {
namespace {

constexpr std::string_view feedback_style = R"css(
main { max-width: 800px; }
.headlines { grid-template-columns: 1fr 1fr; }
article > :not(header) { margin-top: 10px; }
.comment { padding: 10px 14px; border-radius: 8px; background: #fff6e5; }
.comment blockquote { padding: 0; border: 0; }
)css";

/// In bytes. With an id and an ending it stays well inside the 255 that a file's name may have.
constexpr std::size_t longest_name_part = 80;

/// Without whatever some system gives a meaning to, and cut between characters.
std::string file_name_part(std::string_view text) {
    std::string part = progress::on_one_line(text);
    std::ranges::replace_if(
        part,
        [](char letter) {
            return std::string_view(R"(/\:*?"<>|.~$%#)").find(letter) != std::string_view::npos;
        },
        '_');
    part.erase(0, part.find_first_not_of("-_ "));
    std::size_t end = std::min(part.size(), longest_name_part);
    while (end > 0 && end < part.size() && (static_cast<unsigned char>(part[end]) & 0xC0U) == 0x80U) {
        --end;
    }
    return part.substr(0, end);
}

std::string instructors_words(const progress::Remark& remark) {
    return remark.comment.empty() ? ""
                                  : R"(<div class="comment"><p class="muted">From your instructor</p>)" +
                                        quotation_html(remark.comment) + "</div>";
}

std::string own_answers_html(const MarkedClass& marked, std::size_t student, std::size_t lesson) {
    const Lesson& taught = *marked.graded().lessons[lesson];
    std::string html;
    for (const ReflectionCard& card : taught.cards) {
        const StudentAnswers answers = answers_at(marked.graded(), {student, lesson, card.id});
        const progress::Remark remark = marked.remark(answers.place);
        if (!answers.in_lesson && remark.comment.empty()) {
            continue;
        }
        html += fmt::format("<div><p class=\"muted\">{}</p>", html_text(plain_words(card.question)));
        html += answers.in_lesson ? quotation_html(*answers.in_lesson) : "";
        html += answers.recalled.empty() || remark.comment.empty()
                    ? ""
                    : "<p class=\"muted\">From memory</p>" + quotation_html(answers.recalled.back().text);
        html += "</div>";
        if (remark.mark && answers.markable) {
            html += fmt::format("<p><b>This answer earns {} of {}.</b></p>",
                                mark_in_words(*remark.mark * reflection_worth(taught)),
                                mark_in_words(reflection_worth(taught)));
        }
        html += instructors_words(remark);
    }
    return html;
}

std::string lesson_feedback_html(const MarkedClass& marked, std::size_t student, std::size_t lesson) {
    const Lesson& taught = *marked.graded().lessons[lesson];
    const GradedLesson& work = marked.graded().students[student].lessons[lesson];
    const FinalMark result = marked.final_mark(student, lesson);
    std::string body;
    if (const GradedAttempt* attempt = work.counted()) {
        body = fmt::format("{}<p class=\"muted\">Attempt {} of {} · {} · {}</p>",
                           criteria_html(judged_criteria(taught, *attempt)), *work.counts + 1,
                           work.attempts.size(), date_in_words(attempt->header.started),
                           effort_in(taught, *attempt));
    } else if (!work.attempts.empty()) {
        body = "<p>None of your attempts at this lesson could be marked. Ask your instructor.</p>";
    }
    body += own_answers_html(marked, student, lesson);
    body += result.overridden ? "<p><b>Your instructor set the mark for this lesson.</b></p>" : "";
    body += instructors_words(marked.remark({student, lesson, ""}));
    return body.empty()
               ? ""
               : fmt::format("<article class=\"box\"><header><h3>{}</h3><b>{}</b></header>{}</article>\n",
                             html_text(taught.title),
                             result.mark ? mark_in_words(*result.mark) + " of " +
                                               mark_in_words(static_cast<double>(taught.marks))
                                         : "No mark",
                             body);
}

} // namespace

std::string feedback_page(const MarkedClass& marked, std::size_t student, progress::Time now) {
    const GradedClass& graded = marked.graded();
    std::string lessons;
    std::string untried;
    std::size_t complete = 0;
    const std::vector<std::size_t> set = marked.lessons_set();
    for (const std::size_t lesson : set) {
        const std::string html = lesson_feedback_html(marked, student, lesson);
        lessons += html;
        if (html.empty()) {
            untried += (untried.empty() ? "" : " · ") + html_text(graded.lessons[lesson]->title);
        }
        const GradedAttempt* counted = graded.students[student].lessons[lesson].counted();
        complete += counted != nullptr && counted->judged.complete ? 1U : 0U;
    }
    return page_opening("Weightroom feedback", graded.students[student].who.name, now, feedback_style) +
           headlines_html(
               {{mark_in_words(marked.total(student)) + " of " + mark_in_words(marked.possible()), "marks"},
                {fmt::format("{} of {}", complete, set.size()), "lessons complete"}}) +
           lessons + (untried.empty() ? "" : "<p class=\"muted\">Not attempted: " + untried + "</p>\n") +
           page_ending;
}

std::vector<std::string> feedback_file_names(const GradedClass& graded) {
    std::vector<std::string> names;
    std::map<std::string, int> uses;
    for (const GradedStudent& student : graded.students) {
        const std::string name = file_name_part(student.who.name);
        const std::string identity = file_name_part(identity_of(student));
        names.push_back((name.empty() ? "Student" : name) + (identity.empty() ? "" : " (" + identity + ")"));
        ++uses[progress::without_case(names.back())];
    }
    // Namesakes go by their keys, which stay theirs when others join the class, as numbers would not.
    constexpr std::size_t key_digits = 6;
    std::set<std::string> taken;
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::string stem = names[index];
        if (uses[progress::without_case(stem)] > 1) {
            stem += " " + file_name_part(graded.students[index].who.key.substr(0, key_digits));
        }
        names[index] = stem + " feedback.html";
        for (int copy = 2; !taken.insert(progress::without_case(names[index])).second; ++copy) {
            names[index] = fmt::format("{} feedback {}.html", stem, copy);
        }
    }
    return names;
}

std::size_t export_feedback(const MarkedClass& marked, const std::filesystem::path& folder, Task& task) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) {
        throw InputError(fmt::format("{}: the folder for the feedback cannot be made: {}. Choose another.",
                                     folder.string(), error.message()));
    }
    const std::vector<std::string> names = feedback_file_names(marked.graded());
    for (std::size_t student = 0; student < names.size(); ++student) {
        task.report(static_cast<float>(student) / static_cast<float>(names.size()));
        replace_file(folder / names[student], feedback_page(marked, student, progress::now()));
    }
    return names.size();
}

} // namespace weightroom
