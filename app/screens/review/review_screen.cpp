#include <fmt/core.h>

#include <algorithm>

#include "app/course.h"
#include "app/screens/review/card_views.h"
#include "app/screens/review/review_round.h"
#include "app/screens/tab_screen.h"
#include "app/widgets/page_parts.h"
#include "engine/text.h"

namespace weightroom {
namespace {

using progress::Time;
using Stage = ReviewRound::Stage;

constexpr float list_units = 300;
constexpr float page_units = 900;
constexpr float rating_bar_units = 108;

/// A large button with its key in the corner, and a second line if it has one. The key works as a click does.
bool keyed_button(const Button& spec, std::string_view detail, char key, bool listening) {
    const bool enabled = spec.why_not.empty();
    const Touch touch =
        touch_area(spec.name, {spec.width, px(detail.empty() ? 44 : 56)}, spec.tip, spec.why_not);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(touch.rect.min, touch.rect.max,
                       !enabled        ? faded(colour::control, 0.45F)
                       : touch.hovered ? colour::control_hovered
                                       : colour::control,
                       px(metric::rounding));
    Rect inside = touch.rect.inset(px(12), px(7));
    if (listening && enabled) {
        const Rect cap = Rect(inside).cut_left(px(20)).inset(0, (inside.height() - px(20)) / 2);
        list.AddRect(cap.min, cap.max, colour::accent, px(4));
        draw_text(cap, std::string(1, key), {Font::small, colour::accent_hovered}, Align::centre);
    }
    if (!detail.empty()) {
        draw_text(inside.cut_bottom(px(20)), detail, {Font::small, colour::muted}, Align::centre);
    }
    draw_text(inside, spec.label, {Font::strong, enabled ? colour::text : colour::disabled}, Align::centre);
    return touch.clicked || (listening && enabled && typed(key));
}

/// An icon, a heading and a few words in the middle of the page, over one button.
bool draw_notice(Rect rect, const char* symbol, std::string_view heading, std::string_view words,
                 Button action) {
    const float width = std::min(px(480), rect.width() - px(48));
    const auto lines = wrap_lines(words, Font::reading, width);
    const float height = px(170) + line_height(Font::reading) * static_cast<float>(lines.size());
    const Panel panel("notice", rect,
                      {(rect.width() - width) / 2, std::max(0.0F, (rect.height() - height) * 0.42F)}, false);
    draw_text(claim(0, px(52)), symbol, {Font::title, colour::accent}, Align::centre);
    draw_text(claim(0, px(34)), heading, {Font::heading}, Align::centre);
    for (const std::string_view line : lines) {
        draw_text(claim(0, line_height(Font::reading)), trimmed(line), {Font::reading, colour::prose},
                  Align::centre);
        space(-metric::gap);
    }
    space(24);
    action.height_units = metric::large_control;
    action.width = width_of(action) + px(24);
    ImGui::SetCursorPosX(std::round((rect.width() - action.width) / 2));
    return button(action) || (action.why_not.empty() && take_key(Key::enter));
}

ImVec2 page_margin(Rect rect, float top_units) {
    return {centring_margin(rect, page_units), px(top_units)};
}

class ReviewScreen final : public TabScreen {
public:
    explicit ReviewScreen(Course& course) : round_(course), stored_(course.store()) {}

    void enter() override {
        stored_.forget();
        entered_ = true;
    }

    std::optional<Request> draw(Rect rect) override {
        now_ = progress::now();
        if (std::exchange(entered_, false)) {
            round_.reload(now_);
        }
        round_.follow_clock(now_);
        if (round_.cards().empty()) {
            const bool go = draw_notice(rect, icon::lesson, "No cards yet",
                                        "Answer the reflection at the end of a lesson, and its cards come "
                                        "back here just before you would forget them.",
                                        {.name = "review.course",
                                         .label = "Go to the course",
                                         .look = Look::primary,
                                         .tip = "Choose a lesson (Enter)"});
            return go ? std::optional<Request>(request::Home{}) : std::nullopt;
        }
        follow_round();
        draw_list(rect.cut_left(std::min(px(list_units), std::floor(rect.width() * 0.3F))));
        rule_left_of(rect);
        follow_round();
        if (round_.card() == nullptr) {
            draw_nothing_due(rect);
        } else {
            draw_card(rect, *round_.card());
        }
        stored_.draw_enlarged();
        if (const auto wait = round_.until_next(now_)) { // Often enough to keep "in 5 minutes" true.
            wake_in(std::min(30.0, std::chrono::duration<double>(*wait).count() + 0.05));
        }
        // Last, since they change the cards that were being drawn.
        if (const auto step = std::exchange(step_, {})) {
            step();
            busy_for(0);
        }
        return std::nullopt;
    }

    void finish() override { round_.save_drafts(); }
    std::string store_trouble() const override { return round_.drafts_trouble(); }

    std::string probe_text() const override {
        constexpr std::array stages{"writing", "revealed", "reading"};
        return fmt::format(
            R"({{"stage": "{}", "due": {}, "listed": {}, "pictures": {}}})",
            round_.card() == nullptr ? "none" : stages[static_cast<std::size_t>(round_.stage())],
            round_.due_count(now_), list_.listed(), stored_.loaded());
    }

private:
    void follow_round() {
        if (std::exchange(seen_turn_, round_.turn()) != round_.turn()) {
            answer_.assign(round_.draft());
            written_ = false;
            to_top_ = true;
            list_.refresh();
        }
    }

    void draw_list(Rect rect) {
        const bool in_box = round_.card() != nullptr && round_.stage() == Stage::writing && !written_;
        if (!list_.has_keyboard() && has_keyboard() && ui().input.text.starts_with('/') &&
            (!in_box || answer_.text().empty())) {
            ui().input.text.erase(0, 1);
            list_.focus();
        }
        if (const auto chosen = list_.draw(rect, round_.cards(), round_.open_key(), now_)) {
            step_ = [this, key = *chosen] { round_.open(key, now_); };
        }
    }

    void draw_nothing_due(Rect rect) {
        const auto wait = round_.until_next(now_);
        const std::string words = wait ? fmt::format("The next card is due in {}, on {}.",
                                                     interval_in_words(*wait), date_in_words(now_ + *wait))
                                       : "Your cards are from lessons that have left the course. Their "
                                         "answers are kept in the list.";
        if (draw_notice(
                rect, icon::done, "Nothing is due", words,
                {.name = "review.ahead",
                 .label = "Review ahead",
                 .icon = icon::next,
                 .tip =
                     "Answer the next few cards early (Enter). An early review lengthens an interval less.",
                 .why_not = wait ? "" : "Finish a lesson to get new cards."})) {
            step_ = [this] { round_.start_ahead(now_); };
        }
    }

    void draw_card(Rect rect, const DueCard& card) {
        if (round_.stage() == Stage::revealed) {
            draw_ratings(rect.cut_bottom(px(rating_bar_units)), card);
        }
        const Panel panel("card", rect, page_margin(rect, 18));
        if (std::exchange(to_top_, false)) {
            ImGui::SetScrollY(0);
        }
        draw_heading(card);
        paragraph(card.card.question, {Font::heading});
        space(10);
        if (round_.stage() == Stage::writing) {
            draw_answer_box();
            draw_confidences();
        } else {
            draw_card_back(card, round_.unrated(), round_.pictures(), stored_);
            scroll_by_keys();
        }
    }

    void draw_heading(const DueCard& card) {
        const bool reading = round_.stage() == Stage::reading;
        const std::string standing = reading ? standing_of(card, now_)
                                     : round_.ahead_count() > 0
                                         ? fmt::format("{} to review ahead", round_.ahead_count())
                                         : fmt::format("{} due", round_.due_count(now_));
        const Button leave{.name = "review.leave",
                           .label = reading ? "Close" : "Stop",
                           .icon = icon::close,
                           .look = Look::quiet,
                           .tip = reading ? "Go back to your reviews (Esc)" : "Stop reviewing ahead"};
        const bool can_leave = reading || round_.ahead_count() > 0;
        Rect row = claim(room() - (can_leave ? width_of(leave) + px(metric::gap) : 0), px(metric::control));
        draw_text(row.cut_right(text_width(standing, Font::small) + px(12)), standing,
                  {Font::small, colour::muted}, Align::right);
        draw_text(row, card.lesson_title(), {Font::strong, colour::accent_hovered});
        if (can_leave) {
            ImGui::SameLine();
            if (button(leave) || (reading && take_key(Key::escape))) {
                step_ = [this] { round_.leave(now_); };
            }
        }
    }

    /// Enter hands the keyboard from the box to the buttons under it, and Esc hands it back.
    void draw_answer_box() {
        if (!list_.has_keyboard()) {
            written_ = written_ ? !take_key(Key::escape) : !ui().input.held.shift && take_key(Key::enter);
        }
        const TextBox box{.name = "review.answer",
                          .placeholder = "Answer from memory, in your own words",
                          .rows = 5,
                          .newlines = true};
        const bool clicked = text_box_in_turn(box, answer_, !written_ && !list_.has_keyboard());
        written_ = written_ && !clicked;
        round_.keep_draft(answer_.text());
        paragraph(written_ ? "Press a number, or Esc to go on writing."
                           : "Enter when you are done. Shift+Enter starts a new line.",
                  {Font::small, colour::muted});
    }

    /// By numbers, since a letter that was meant for the answer would give it in.
    void draw_confidences() {
        space(14);
        paragraph("How sure are you?", {Font::strong});
        const bool listening = written_ && !list_.has_keyboard();
        const float width = share_of_line(4);
        char key = '1';
        for (const progress::Confidence confidence : progress::all_confidences) {
            const std::string name = fmt::format("review.sure.{}", title_of(confidence));
            if (keyed_button({.name = name,
                              .label = title_of(confidence),
                              .width = width,
                              .tip = "Saves your answer, and shows the model answer",
                              .why_not = answer_.blank() ? "Write your answer first." : ""},
                             "", key++, listening)) {
                step_ = [this, confidence] { round_.reveal(answer_.text(), confidence, now_); };
            }
            ImGui::SameLine();
        }
        if (keyed_button(
                {.name = "review.forgot",
                 .label = "No idea",
                 .width = width,
                 .tip = "Shows the model answer without one of yours",
                 .why_not =
                     answer_.blank() ? "" : "You have written something, so say how sure you are of it."},
                "", '0', listening)) {
            step_ = [this] { round_.reveal("", progress::Confidence::guessing, now_); };
        }
    }

    void draw_ratings(Rect rect, const DueCard& card) {
        constexpr std::array tips{"You had forgotten it, or had it wrong",
                                  "You had it right, but only with an effort", "You had it right",
                                  "You had it right at once"};
        rule_above(rect);
        const Panel panel("ratings", rect, page_margin(rect, 12), false);
        section_label("How well did you remember it? The card comes back after the time shown.");
        const float width = share_of_line(4);
        for (std::size_t index = 0; index < progress::all_grades.size(); ++index) {
            const progress::Grade grade = progress::all_grades[index];
            const std::string name = fmt::format("review.rate.{}", title_of(grade));
            if (keyed_button({.name = name, .label = title_of(grade), .width = width, .tip = tips[index]},
                             interval_in_words(progress::interval_after(card.ratings(), grade, now_)),
                             static_cast<char>('1' + index), !list_.has_keyboard())) {
                step_ = [this, grade] { round_.rate(grade, now_); };
            }
            ImGui::SameLine();
        }
    }

    ReviewRound round_;
    StoredPictures stored_;
    CardList list_;
    TextEdit answer_;
    Time now_;
    std::function<void()> step_; ///< What the learner has asked for in this frame.
    int seen_turn_ = -1;
    bool entered_ = true;
    bool written_ = false; ///< The keyboard has left the answer for the buttons.
    bool to_top_ = false;
};

} // namespace

std::unique_ptr<TabScreen> make_review_screen(const Surroundings& around) {
    return std::make_unique<ReviewScreen>(around.course);
}

} // namespace weightroom
