// Every text that comes from a student, a roster or a pack goes through `html_text`.

#include "app/class_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/class_digest.h"
#include "app/html.h"
#include "app/record_page.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr std::string_view class_style = R"css(
main { max-width: 1240px; }
a { color: inherit; text-decoration: none; }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; font-weight: 600; color: var(--accent); }
table { width: 100%; border-collapse: separate; border-spacing: 0; font-size: 14px; }
th, td { padding: 6px 8px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
tr:last-child > * { border-bottom: 0; }
thead th { color: var(--muted); font-size: 12px; line-height: 1.25; vertical-align: bottom; }
thead tr:last-child > * { border-bottom: 1px solid var(--line); }
.sheet { max-height: 88vh; padding: 0; overflow: auto; break-inside: auto; }
.sheet table { overflow-wrap: normal; font-variant-numeric: tabular-nums; }
.sheet td, .sheet thead th + th { padding-inline: 4px; text-align: center; }
.sheet td { white-space: nowrap; }
.sheet td a { display: block; }
.sheet thead th { position: sticky; top: 0; z-index: 1; background: #fff; }
.sheet tr > :first-child { position: sticky; left: 0; min-width: 170px; max-width: 240px; padding-left: 14px; background: #fff; overflow-wrap: anywhere; }
.sheet thead tr > :first-child { z-index: 2; }
.sheet .complete { background: #e9f6ef; }
.sheet tfoot > tr > * { border-top: 1px solid var(--line); color: var(--muted); }
th .muted, summary .muted { font-weight: 400; }
.doubt { color: var(--warm); }
.key { margin: 8px 0; }
.faults { display: grid; grid-template-columns: 5fr 6fr; gap: 16px; }
.faults th, .meanings th { white-space: nowrap; }
.box + .box, .box + details { margin-top: 12px; }
.headlines .box, .faults .box { margin-top: 0; }
.box ul:not(.criteria) { margin: 4px 0 12px; padding-left: 20px; }
details.box { padding: 12px 20px; break-inside: auto; }
summary { cursor: pointer; font-weight: 600; }
.answers th { width: 200px; }
.answers .muted + blockquote, .answers blockquote { margin: 0 0 4px; }
.attempts > tbody > tr > th { width: 200px; }
.attempt + .attempt { margin-top: 8px; }
tr:target { background: #fff6dd; }
@media screen and (max-width: 720px) { .faults { grid-template-columns: 1fr; } .answers th, .attempts > tbody > tr > th { width: 30%; } }
@media print { .sheet { max-height: none; overflow: visible; } nav { display: none; } }
)css";

std::string flag_sign(FlagKind kind) {
    return casts_doubt(kind) ? R"(<span class="doubt">⚑</span>)" : "ⓘ";
}

std::string student_html(const GradedStudent& student) {
    return fmt::format(R"(<bdi>{}</bdi> <bdi class="muted">{}</bdi>)", html_text(student.who.name),
                       html_text(identity_of(student)));
}

std::string listed_html(std::string_view heading, const std::vector<std::string>& lines) {
    std::string items;
    for (const std::string& line : lines) {
        items += "<li>" + html_text(line) + "</li>\n";
    }
    return lines.empty() ? "" : fmt::format("<h3>{} ({})</h3><ul>{}</ul>", heading, lines.size(), items);
}

std::string grid_cell(const MarkedClass& marked, std::size_t student, std::size_t lesson) {
    const GradedLesson& work = marked.graded().students[student].lessons[lesson];
    const FinalMark result = marked.final_mark(student, lesson);
    if (work.attempts.empty() && !result.by_hand && !result.commented) {
        return "<td></td>";
    }
    std::string tip;
    for (const FlagKind kind : flags_in(work)) {
        tip.append(tip.empty() ? "" : ", ").append(title_of(kind));
    }
    const std::optional<FlagKind> flag = gravest_flag(work);
    return fmt::format(R"(<td{}><a href="#s{}-{}" title="{}">{}{}{}{}</a></td>)",
                       work.counts && work.counted()->judged.complete ? R"( class="complete")" : "", student,
                       lesson, html_text(tip), result.mark ? mark_in_words(*result.mark) : "–",
                       flag ? " " + flag_sign(*flag) : "", result.by_hand ? " ✎" : "",
                       result.outdated ? " ↻" : "");
}

std::string grid_html(const MarkedClass& marked) {
    const GradedClass& graded = marked.graded();
    const std::vector<std::size_t> lessons = marked.lessons_set();
    std::string head;
    std::string foot;
    for (const std::size_t lesson : lessons) {
        head += fmt::format("<th>{}<br>of {}</th>", html_text(graded.lessons[lesson]->title),
                            mark_in_words(static_cast<double>(graded.lessons[lesson]->marks)));
        const auto mean = marked.mean(lesson);
        foot += mean ? fmt::format("<td>{:.1f}</td>", *mean) : "<td></td>";
    }
    std::string rows;
    for (std::size_t student = 0; student < graded.students.size(); ++student) {
        rows += fmt::format(R"(<tr><th scope="row">{}</th><td><b>{}</b></td>)",
                            student_html(graded.students[student]), mark_in_words(marked.total(student)));
        for (const std::size_t lesson : lessons) {
            rows += grid_cell(marked, student, lesson);
        }
        rows += "</tr>\n";
    }
    return fmt::format(
        "<h2 id=\"marks\">Marks</h2><p class=\"muted key\">Shaded: complete &emsp; <span "
        "class=\"doubt\">⚑</span> Worth a word with the student &emsp; ⓘ A note, and no doubt &emsp; ✎ "
        "Marked "
        "by you &emsp; ↻ Changed since you marked it &emsp; Blank: not attempted</p>\n"
        "<div class=\"box sheet\"><table><thead><tr><th>Student</th><th>Total<br>of {}</th>{}</tr></thead>\n"
        "<tbody>{}</tbody><tfoot><tr><th>Mean of those marked</th><td></td>{}</tr></tfoot></table></div>\n",
        mark_in_words(marked.possible()), head, rows, foot);
}

std::string flag_meanings_html(const GradedClass& graded) {
    std::string rows;
    for (const FlagGroup& group : flags_by_kind(graded)) {
        std::string names;
        for (const FlaggedAttempt& flagged : group.attempts) {
            names += fmt::format(R"({}<a href="#s{}-{}"><bdi>{}</bdi> ({})</a>)", names.empty() ? "" : ", ",
                                 flagged.student, flagged.lesson,
                                 html_text(graded.students[flagged.student].who.name),
                                 html_text(graded.lessons[flagged.lesson]->title));
        }
        rows += fmt::format("<tr><th>{} {}</th><td>{}<p class=\"muted\">{}</p></td></tr>\n",
                            flag_sign(group.kind), title_of(group.kind), meaning_of(group.kind), names);
    }
    return fmt::format(
        "<h2 id=\"flags\">Flags</h2><div class=\"box meanings\">{}<p class=\"muted\">{}</p></div>\n",
        rows.empty() ? "<p>No attempt is flagged.</p>" : "<table>" + rows + "</table>", what_flags_prove);
}

std::string class_faults_html(const GradedClass& graded) {
    const ClassFaults faults = faults_of(graded);
    Chart chart{.title = "Found and named", .series = {"Lessons", "Drills"}, .reading = faults.reading};
    std::string rows;
    for (const FaultStanding& fault : faults.kinds) {
        chart.rows.push_back({std::string(title_of(fault.kind)), {fault.lessons, fault.drills}});
        if (fault.shown + fault.not_found > 0 || !fault.taken_for.empty()) {
            rows += fmt::format("<tr><th>{}</th><td><p>{}</p><p>{}</p><p class=\"muted\">{}</p></td></tr>\n",
                                title_of(fault.kind), fault.confusions_in_words(), fault.misses_in_words(),
                                html_text(symptom_of(fault.kind)));
        }
    }
    return "<h2 id=\"faults\">Faults that the class misses or confuses</h2>" +
           (faults.kinds.empty()
                ? "<p class=\"muted\">Nobody has hunted a fault yet.</p>\n"
                : fmt::format("<div class=\"faults\">{}<section class=\"box\"><h3>What went wrong</h3>{}"
                              "</section></div>\n",
                              chart_html(chart),
                              rows.empty() ? "<p>No fault was missed or misnamed.</p>"
                                           : "<table>" + rows + "</table>"));
}

std::string comment_html(const progress::Remark& remark) {
    return remark.comment.empty() ? ""
                                  : "<p class=\"muted\">Your comment</p>" + quotation_html(remark.comment);
}

std::string card_answers_html(const MarkedClass& marked, const CardAnswers& card) {
    std::string rows;
    for (const StudentAnswers& answers : card.students) {
        std::string words = answers.in_lesson ? quotation_html(*answers.in_lesson) : "";
        for (const auto& [circumstances, text] : answers.recalled) {
            words += fmt::format("<p class=\"muted\">{}</p>{}", circumstances, quotation_html(text));
        }
        const progress::Remark remark = marked.remark(answers.place);
        rows += fmt::format(
            "<tr><th>{}{}</th><td>{}{}</td></tr>\n",
            student_html(marked.graded().students[answers.place.student]),
            remark.mark && answers.markable
                ? fmt::format("<br><span class=\"tag\">✎ {}{}</span>", share_in_words(*remark.mark),
                              marked.outdated(answers.place) ? ", for an earlier answer" : "")
                : "",
            words, comment_html(remark));
    }
    return fmt::format(
        "<details class=\"box\" open><summary>{} <span class=\"muted\">{} · {}</span></summary>"
        "<p class=\"muted key\">Model answer: {}</p><table class=\"answers\">{}</table></details>\n",
        html_text(card.question), html_text(marked.graded().lessons[card.lesson]->title),
        counted(card.students.size(), "student", "students"), html_text(card.model_answer), rows);
}

std::string lesson_attempts_html(const Lesson& lesson, const GradedLesson& work) {
    std::string html;
    for (std::size_t index = 0; index < work.attempts.size(); ++index) {
        const GradedAttempt& attempt = work.attempts[index];
        html += fmt::format(R"(<div class="attempt">{}<p class="muted">Attempt {}{} · {} · {} · {} · {}</p>)",
                            criteria_html(judged_criteria(lesson, attempt)), index + 1,
                            work.attempts.size() > 1 && work.counts == index ? ", which counts" : "",
                            attempt.gradable ? "Judged " + mark_in_words(attempt.mark) : "No mark",
                            date_in_words(attempt.header.started),
                            counted(attempt.actions, "Action", "Actions"), effort_in(lesson, attempt));
        for (const auto& [kind, detail] : attempt.flags) {
            html +=
                fmt::format("<p>{} <b>{}.</b> {}</p>", flag_sign(kind), title_of(kind), html_text(detail));
        }
        html += "</div>";
    }
    return html;
}

std::string student_attempts_html(const MarkedClass& marked, std::size_t index) {
    const GradedStudent& student = marked.graded().students[index];
    std::string about;
    for (const HandInPlace& file : student.files) {
        about += "<p class=\"muted\">" + html_text(file.title()) + "</p>";
    }
    for (const std::string& note : student.notes) {
        about += "<p>ⓘ " + html_text(note) + "</p>";
    }
    std::string rows;
    for (std::size_t lesson = 0; lesson < student.lessons.size(); ++lesson) {
        const Lesson& taught = *marked.graded().lessons[lesson];
        const FinalMark result = marked.final_mark(index, lesson);
        if (student.lessons[lesson].attempts.empty() && !result.by_hand && !result.commented) {
            continue;
        }
        rows += fmt::format("<tr id=\"s{}-{}\"><th>{}<p class=\"muted\">{}{}</p></th><td>{}{}</td></tr>\n",
                            index, lesson, html_text(taught.title),
                            result.mark ? "Mark: " + mark_in_words(*result.mark) : "No mark",
                            result.overridden ? ", set by you"
                            : result.by_hand  ? ", with your mark for the reflection"
                                              : "",
                            lesson_attempts_html(taught, student.lessons[lesson]),
                            comment_html(marked.remark({index, lesson, ""})));
    }
    return fmt::format(
        "<details class=\"box\"><summary>{}</summary>{}<table class=\"attempts\">{}</table></details>\n",
        student_html(student), about, rows);
}

std::string loose_ends_html(const MarkedClass& marked, const progress::Roster* roster) {
    std::vector<std::string> damaged;
    for (const UnreadHandIn& file : marked.graded().damaged) {
        damaged.push_back(file.cause);
    }
    std::vector<std::string> notes;
    for (const auto& [text, names] : notes_by_text(marked.graded())) {
        notes.push_back(fmt::format("{}: {}", fmt::join(names, ", "), text));
    }
    std::string html = listed_html("Hand-ins that could not be read", damaged) + listed_html("Notes", notes);
    if (roster != nullptr) {
        const RosterFindings findings = roster_findings(marked, *roster);
        html += listed_html("On the roster, with no hand-in", findings.missing) +
                listed_html("Not on the roster", findings.unmatched) +
                listed_html("Ambiguous", findings.ambiguous);
    }
    return html.empty() ? "" : "<h2>Not accounted for</h2><div class=\"box\">" + html + "</div>\n";
}

std::vector<Headline> class_headlines(const GradedClass& graded) {
    std::size_t begun = 0;
    std::size_t complete = 0;
    const std::size_t doubted = students_doubted(flags_by_kind(graded));
    for (const GradedStudent& student : graded.students) {
        for (const GradedLesson& work : student.lessons) {
            begun += work.attempts.empty() ? 0U : 1U;
            complete += work.counts && work.counted()->judged.complete ? 1U : 0U;
        }
    }
    return {
        {std::to_string(graded.students.size()), graded.students.size() == 1 ? "student" : "students"},
        {fmt::format("{} of {}", graded.hand_ins, graded.hand_ins + graded.damaged.size()), "hand-ins read"},
        {fmt::format("{} of {}", complete, begun), "lessons attempted are complete"},
        {std::to_string(doubted), doubted == 1 ? "student flagged" : "students flagged"}};
}

} // namespace

std::string class_report_page(const MarkedClass& marked, const progress::Roster* roster, progress::Time now) {
    const GradedClass& graded = marked.graded();
    std::string page =
        page_opening("Weightroom", "Class report", now, class_style) +
        headlines_html(class_headlines(graded)) +
        R"(<nav><a href="#marks">Marks</a><a href="#flags">Flags</a><a href="#faults">Faults</a>)"
        R"(<a href="#answers">Answers</a><a href="#attempts">Attempts</a></nav>)" +
        grid_html(marked) + loose_ends_html(marked, roster) + flag_meanings_html(graded) +
        class_faults_html(graded) + "<h2 id=\"answers\">Answers, card by card</h2>\n";
    const std::vector<CardAnswers> cards = answers_by_card(graded);
    for (const CardAnswers& card : cards) {
        page += card_answers_html(marked, card);
    }
    page += cards.empty() ? "<p class=\"muted\">Nobody has answered a card yet.</p>\n" : "";
    page += "<h2 id=\"attempts\">Attempts, student by student</h2>\n";
    for (std::size_t student = 0; student < graded.students.size(); ++student) {
        page += student_attempts_html(marked, student);
    }
    return page + page_ending;
}

} // namespace weightroom
