#include "app/screens/review/card_views.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/portfolio.h"
#include "app/widgets/markdown.h"
#include "app/widgets/page_parts.h"
#include "progress/search.h"

namespace weightroom {
namespace {

using progress::Query;

/// Of a question or a passage, in a row of the list.
constexpr std::size_t most_lines = 3;

/// Drops whole lines of about a row's width from the start, while what was searched for is still to come.
std::string passage_of(std::string text, const Query& query) {
    std::ranges::replace(text, '\n', ' ');
    const std::vector<std::string_view> lines = wrap_lines(text, Font::small, px(220));
    for (std::size_t line = most_lines - 1; line < lines.size(); ++line) {
        const auto end = static_cast<std::size_t>(lines[line].data() - text.data()) + lines[line].size();
        if (query.any_in(std::string_view(text).substr(0, end))) {
            const auto start = static_cast<std::size_t>(lines[line - 1].data() - text.data());
            return line < most_lines ? text : "…" + text.substr(start);
        }
    }
    return text;
}

const char* group_of(const DueCard& card, progress::Time now) {
    return !card.lesson ? "No longer in the course" : card.is_due(now) ? "Due now" : "Later";
}

void draw_answers(const DueCard& card, const PastAnswer* just_now) {
    if (just_now != nullptr) {
        quoted_words(fmt::format("Your answer · {}", title_of(just_now->review->confidence)), just_now->text,
                     colour::accent);
        space(8);
    }
    if (card.lesson) {
        const Card box(faded(colour::accent, 0.1F), 14);
        paragraph("A model answer", {Font::label, colour::accent_hovered});
        markdown(card.card.answer, {.colour = colour::text});
    }
    std::vector<const PastAnswer*> earlier;
    for (const PastAnswer& answer : card.answers) {
        if (&answer != just_now) {
            earlier.insert(earlier.begin(), &answer);
        }
    }
    std::ranges::stable_sort(earlier, std::greater(), &PastAnswer::at);
    if (!earlier.empty()) {
        space(10);
        paragraph("Your earlier answers", {Font::strong});
    }
    for (const PastAnswer* answer : earlier) {
        const bool reworded = answer->question != card.card.question;
        quoted_words(circumstances_of(*answer) + (reworded ? "\nAsked as: " + answer->question : ""),
                     answer->text);
        space(4);
    }
}

} // namespace

void CardList::search(const std::vector<DueCard>& cards, const std::optional<progress::CardKey>& open,
                      progress::Time now) {
    const Query query(search_.words.text());
    found_.clear();
    lit_ = 0;
    for (std::size_t index = 0; index < cards.size(); ++index) {
        const DueCard& card = cards[index];
        const std::string front = card.lesson_title() + '\n' + card.card.question;
        if (query.empty() || query.all_in(front)) {
            found_.push_back({index});
            continue;
        }
        const std::string model = plain_words(card.card.answer);
        std::string all = fmt::format("{}\n{}", front, model);
        for (const PastAnswer& answer : card.answers) {
            all.append("\n").append(answer.question).append("\n").append(answer.text);
        }
        if (!query.all_in(all)) {
            continue;
        }
        const auto own = std::find_if(card.answers.rbegin(), card.answers.rend(),
                                      [&](const PastAnswer& answer) { return query.any_in(answer.text); });
        if (own != card.answers.rend()) {
            found_.push_back({index, "In your answer", passage_of(own->text, query)});
        } else if (!query.any_in(model)) {
            found_.push_back({index, "In an earlier wording"});
        } else if (card.is_due(now) || card.key == open) {
            found_.push_back({index, "In the model answer"});
        } else {
            found_.push_back({index, "In the model answer", passage_of(model, query)});
        }
    }
    searched_ = search_.words.text();
}

bool CardList::draw_row(const DueCard& card, const Found& found, bool lit, progress::Time now) {
    const ImVec2 padding{px(10), px(8)};
    const float width = room() - 2 * padding.x;
    const float step = line_height(Font::small);
    const auto question = first_lines(card.card.question, Font::small, width, most_lines);
    const auto passage = found.passage.empty() ? std::vector<std::string_view>{}
                                               : first_lines(found.passage, Font::small, width, most_lines);
    const auto lines = static_cast<float>(1 + question.size() + passage.size());
    const Touch touch =
        touch_area(fmt::format("card.{}.{}", card.key.lesson, card.key.card),
                   {0, step * lines + 2 * padding.y + px(2) + (found.where.empty() ? 0 : step + px(4))},
                   card.is_due(now) ? "Answer this card now" : "Read this card and your answers to it");
    if (!ImGui::IsItemVisible()) {
        return false;
    }
    draw_row_ground(touch, lit);
    Rect inside = touch.rect.inset(padding.x, padding.y);
    Rect top = inside.cut_top(step);
    if (card.lesson && !card.is_due(now)) {
        const std::string when = "in " + interval_in_words(card.schedule.due - now);
        draw_text(top.cut_right(text_width(when, Font::small) + px(8)), when, {Font::small, colour::muted},
                  Align::right);
    }
    draw_text(top, card.lesson_title(), {Font::label, lit ? colour::accent_hovered : colour::text});
    inside.cut_top(px(2));
    for (const std::string_view line : question) {
        draw_text(inside.cut_top(step), line, {Font::small, colour::prose});
    }
    if (!found.where.empty()) {
        inside.cut_top(px(4));
        draw_text(inside.cut_top(step), found.where, {Font::label, colour::accent_hovered});
    }
    for (const std::string_view line : passage) {
        draw_text(inside.cut_top(step), line, {Font::small, colour::muted});
    }
    return touch.clicked;
}

std::optional<progress::CardKey> CardList::draw(Rect rect, const std::vector<DueCard>& cards,
                                                const std::optional<progress::CardKey>& open,
                                                progress::Time now) {
    std::optional<progress::CardKey> chosen;
    const std::size_t was_lit = lit_;
    if (search_.has_keyboard && searched_ && !found_.empty()) {
        lit_ += lit_ + 1 < found_.size() && take_key(Key::down) ? 1 : 0;
        lit_ -= lit_ > 0 && take_key(Key::up) ? 1 : 0;
        if (take_key(Key::enter)) {
            chosen = cards[found_[lit_].card].key;
            search_.has_keyboard = false;
        }
    }
    {
        const Panel top("search", rect.cut_top(px(62)), {px(metric::padding), px(metric::padding)}, false);
        search_box({.name = "review.search",
                    .placeholder = "Search cards and answers",
                    .idle_tip = "Finds words in questions, model answers and your own answers ( / )"},
                   search_);
    }
    if (searched_ != search_.words.text()) {
        search(cards, open, now);
    }
    const Panel panel("cards", rect, {px(6), 0});
    std::string_view group;
    for (std::size_t index = 0; index < found_.size(); ++index) {
        const DueCard& card = cards[found_[index].card];
        if (std::exchange(group, group_of(card, now)) != group_of(card, now)) {
            draw_text(claim(0, px(24)).inset(px(10), 0), group, {Font::label, colour::muted});
            space(-metric::gap);
        }
        if (draw_row(card, found_[index], search_.has_keyboard ? index == lit_ : card.key == open, now)) {
            chosen = card.key;
        }
        if (index == lit_ && lit_ != was_lit) {
            ImGui::SetScrollHereY();
        }
    }
    if (found_.empty()) {
        draw_text(claim(0, px(40)), "No card has all of those words.", {Font::small, colour::muted},
                  Align::centre);
    }
    return chosen;
}

void draw_card_back(const DueCard& card, const PastAnswer* just_now,
                    const progress::AttemptPictures& pictures, StoredPictures& stored) {
    const auto shown = captioned(pictures, card.lesson.get());
    const float gap = px(28);
    const float picture_width = std::min(px(244), std::floor(room() * 0.36F));
    {
        const PageColumn words(shown.empty() ? room() : room() - picture_width - gap);
        draw_answers(card, just_now);
    }
    if (!shown.empty()) {
        ImGui::SameLine(0, gap);
        const PageColumn beside(picture_width);
        for (const auto& [picture, caption] : shown) {
            stored.draw(picture.id, picture_width, caption);
        }
    }
}

std::string standing_of(const DueCard& card, progress::Time now) {
    return card.lesson && !card.is_due(now) ? "Due in " + interval_in_words(card.schedule.due - now)
                                            : group_of(card, now);
}

} // namespace weightroom
