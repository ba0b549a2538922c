#include "app/screens/grading/remark_dialog.h"

#include "app/class_digest.h"
#include "app/course.h"
#include "app/screens/portfolio/keepsakes.h"
#include "app/widgets/dialog.h"
#include "app/widgets/page_parts.h"
#include "engine/error.h"

namespace weightroom {

RemarkDialog::RemarkDialog(const MarkedClass& marked, RemarkPlace place)
    : place_(std::move(place)), on_mark_(place_.card.empty()) {
    const progress::Remark remark = marked.remark(place_);
    mark_.assign(remark.mark ? mark_in_words(*remark.mark) : "");
    mark_.move_to(0, true);
    comment_.assign(remark.comment);
}

std::string RemarkDialog::draw_mark(const MarkedClass& marked, std::optional<double>& mark) {
    const auto possible = static_cast<double>(marked.graded().lessons[place_.lesson]->marks);
    const auto earned = marked.final_mark(place_.student, place_.lesson).earned;
    section_label("Your mark, out of " + mark_in_words(possible));
    const std::string placeholder =
        earned ? "Leave it empty to keep the " + mark_in_words(*earned) + " that was earned"
               : "Leave it empty for no mark";
    on_mark_ = on_mark_ ? !take_key(Key::down) : comment_.caret() == 0 && take_key(Key::up);
    on_mark_ =
        text_box_in_turn({.name = "remark.mark", .placeholder = placeholder}, mark_, on_mark_) || on_mark_;
    mark = typed_mark(mark_.text(), possible);
    std::string rule = "A number from 0 to " + mark_in_words(possible) + ", or a percentage such as 80%.";
    if (!mark && !mark_.blank()) {
        icon_paragraph(icon::alert, colour::warning, rule, {Font::small, colour::warning});
        return rule;
    }
    paragraph(on_mark_ ? rule + " Down goes to the comment." : rule, {Font::small, colour::muted});
    return "";
}

bool RemarkDialog::draw(MarkedClass& marked, Course& course) {
    const GradedClass& graded = marked.graded();
    const Dialog dialog(
        "remark", graded.students[place_.student].who.name + " · " + graded.lessons[place_.lesson]->title,
        560);
    std::optional<double> mark = marked.remark(place_).mark;
    std::string why_not;
    if (place_.card.empty()) {
        why_not = draw_mark(marked, mark);
    } else if (const StudentAnswers answers = answers_at(graded, place_); answers.in_lesson) {
        quoted_words("Their answer", *answers.in_lesson);
    }
    space(6);
    section_label("Comment for the student");
    if (text_box_in_turn({.name = "remark.comment",
                          .placeholder = "It goes into their feedback. Shift+Enter starts a line.",
                          .rows = 4,
                          .newlines = ui().input.held.shift || ui().input.held.ctrl},
                         comment_, !on_mark_)) {
        on_mark_ = false;
    }
    if (!trouble_.empty()) {
        icon_paragraph(icon::alert, colour::warning, trouble_);
    }
    const Answer answer =
        dialog_buttons({.name = "remark.save",
                        .label = "Save",
                        .tip = "It outlasts grading again (Enter)",
                        .why_not = why_not},
                       {.name = "remark.cancel", .label = "Cancel", .tip = "Change nothing (Esc)"});
    if (answer == Answer::yes) {
        try {
            marked.set_remark(place_, mark, comment_.text(), course.store(), course.learner());
        } catch (const InputError& error) {
            trouble_ = error.what();
            return true;
        }
    }
    return answer == Answer::none;
}

} // namespace weightroom
