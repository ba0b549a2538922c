#include "app/screens/grading/answers_page.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/portfolio/keepsakes.h"
#include "engine/text.h"

namespace weightroom {

void AnswersPage::choose_card(std::size_t card) {
    card_ = card;
    at_ = 0;
    heights_.assign(cards_.empty() ? 0 : cards_[card].students.size(), px(84));
}

void AnswersPage::draw_cards(Rect rect) {
    const Panel panel("class.cards", rect, {px(8), px(8)});
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        const CardAnswers& card = cards_[index];
        const Touch touch = touch_area(fmt::format("class.card.{}", index), {0, px(48)}, card.question);
        space(-4);
        if (touch.clicked) {
            choose_card(index);
        }
        if (!ImGui::IsItemVisible()) {
            continue;
        }
        draw_row_ground(touch, index == card_);
        const auto markable = std::ranges::count(card.students, true, &StudentAnswers::markable);
        const auto marked = std::ranges::count_if(card.students, [&](const StudentAnswers& answers) {
            return answers.markable && desk_.marked()->remark(answers.place).mark;
        });
        const std::string tally = markable > 0 ? fmt::format("{} of {} marked", marked, markable)
                                               : counted(card.students.size(), "student", "students");
        Rect inside = touch.rect.inset(px(8), px(5));
        Rect top = inside.cut_top(px(19));
        draw_text(top.cut_right(text_width(tally, Font::small) + px(6)), tally,
                  {Font::small, markable > 0 && marked == markable ? colour::good : colour::muted},
                  Align::right);
        draw_text(top, desk_.graded().lessons[card.lesson]->title, {Font::label});
        draw_text(inside, card.question, {Font::small, colour::muted});
    }
}

void AnswersPage::take_keys() {
    const std::vector<StudentAnswers>& answers = cards_[card_].students;
    const std::size_t was = at_;
    bool on = take_key(Key::down);
    for (std::size_t index = 0; index < reflection_shares.size(); ++index) {
        if (typed(static_cast<char>('1' + index))) {
            const RemarkPlace& place = answers[at_].place;
            if (answers[at_].markable && (desk_.marked()->remark(place).mark != reflection_shares[index] ||
                                          desk_.marked()->outdated(place))) {
                desk_.give_share(place, reflection_shares[index]);
            }
            on = true;
        }
    }
    if (typed('c')) {
        desk_.write_remark(answers[at_].place);
    }
    at_ = on ? std::min(at_ + 1, answers.size() - 1) : take_key(Key::up) && at_ > 0 ? at_ - 1 : at_;
    scroll_to_answer_ = at_ != was;
}

bool AnswersPage::draw_answer(std::size_t index) {
    const StudentAnswers& answers = cards_[card_].students[index];
    const RemarkPlace& place = answers.place;
    const GradedStudent& student = desk_.graded().students[place.student];
    const Card card;
    const float shares_width = px(170);
    Rect name =
        claim(room() - shares_width - 2 * px(metric::control) - 3 * px(metric::gap), px(metric::control));
    draw_text(name.cut_left(std::min(name.width(), text_width(student.who.name, Font::strong) + px(10))),
              student.who.name, {Font::strong});
    draw_text(name, identity_of(student), {Font::small, colour::muted});
    ImGui::SameLine();
    if (answers.markable) {
        desk_.draw_shares(place, shares_width);
    } else {
        draw_text(claim(shares_width, px(metric::control)), "Carries no marks", {Font::small, colour::muted},
                  Align::right);
        tooltip("Only the reflection in the attempt that counts is marked. You can still comment.");
    }
    ImGui::SameLine();
    if (button({.name = fmt::format("class.comment.{}", place.student),
                .icon = icon::comment,
                .tip = "Comment on this answer (C)"})) {
        desk_.write_remark(place);
    }
    ImGui::SameLine();
    const bool open = button({.name = fmt::format("class.open.{}", place.student),
                              .icon = icon::play,
                              .tip = "Open the student's attempt",
                              .why_not = student.lessons[place.lesson].attempts.empty()
                                             ? "The hand-in has no attempt at this lesson."
                                             : ""});
    if (answers.in_lesson) {
        paragraph(trimmed(*answers.in_lesson), {Font::body, colour::text});
    }
    for (const auto& [circumstances, text] : answers.recalled) {
        quoted_words(circumstances, text);
    }
    if (desk_.marked()->outdated(place)) {
        icon_paragraph(icon::again, colour::warning,
                       "Your mark stands, but you gave it for: " + desk_.marked()->remark(place).basis,
                       {Font::small, colour::prose});
    }
    if (const std::string comment = desk_.marked()->remark(place).comment; !comment.empty()) {
        quoted_words("Your comment", comment, colour::warning);
    }
    return open;
}

std::optional<RemarkPlace> AnswersPage::draw(Rect rect) {
    if (std::exchange(grading_, desk_.gradings()) != desk_.gradings()) {
        cards_ = answers_by_card(desk_.graded());
        choose_card(card_ < cards_.size() ? card_ : 0);
    }
    if (cards_.empty()) {
        const Panel panel("class.answers", rect, {px(24), px(20)});
        paragraph("Nobody has answered a card yet. Reflections appear here once a hand-in has one.");
        return std::nullopt;
    }
    draw_cards(rect.cut_left(px(330)));
    rule_left_of(rect);
    take_keys();
    {
        const Rect keys = rect.cut_bottom(px(28));
        const Panel panel("class.answer_keys", keys, {0, 0}, false);
        rule_above(keys);
        draw_text(keys.inset(px(24), 0),
                  "1 Full   ·   2 Half   ·   3 None   ·   C Comment   ·   Up and Down choose the answer",
                  {Font::small, colour::muted});
    }
    const CardAnswers& card = cards_[card_];
    const Panel panel(fmt::format("class.answers.{}", card_).c_str(), rect, {px(24), px(16)});
    paragraph(card.question, {Font::heading});
    quoted_words("Model answer", card.model_answer, colour::good);
    space(8);
    std::optional<RemarkPlace> opened;
    for (std::size_t index = 0; index < card.students.size(); ++index) {
        if (ImGui::IsRectVisible({room(), heights_[index]})) {
            opened = draw_answer(index) ? card.students[index].place : opened;
            heights_[index] = ImGui::GetItemRectSize().y;
        } else {
            claim(0, heights_[index]);
        }
        const Rect box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
            ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
            box.contains(ImGui::GetMousePos())) {
            at_ = index;
        }
        if (index == at_) {
            ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colour::accent, px(8));
            if (std::exchange(scroll_to_answer_, false)) {
                ImGui::SetScrollHereY();
                busy_for(0);
            }
        }
    }
    return opened;
}

} // namespace weightroom
