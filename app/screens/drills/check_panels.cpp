// The parts of the screen that belong to the ten-round check.

#include <fmt/chrono.h>

#include <algorithm>

#include "app/screens/drills/drill_panels.h"
#include "app/widgets/controls.h"
#include "exercises/drill_replies.h"

namespace weightroom::drill {
namespace {

using progress::check_rounds;
using progress::CheckScore;
using progress::CheckScores;
using progress::CheckStage;

std::string_view stage_title(CheckStage stage) {
    return stage == CheckStage::before ? "Before the course" : "After the course";
}

std::string start_label(const CheckScores& scores) {
    return scores.answered > 0 ? fmt::format("Go on from round {}", scores.answered + 1)
           : scores.after      ? "Take it again"
           : scores.before     ? "Take the second check"
                               : "Start the check";
}

std::string summary_of(const CheckScores& scores) {
    if (scores.answered > 0) {
        return fmt::format("{} of {} rounds are done.", scores.answered, check_rounds);
    }
    if (scores.before && scores.after) {
        return fmt::format("{} of {} before the course, and {} after it.", scores.before->right, check_rounds,
                           scores.after->right);
    }
    return scores.before ? fmt::format("{} of {} before the course. Take it again at the end.",
                                       scores.before->right, check_rounds)
                         : "Take it before the course and after it, to see what you have gained.";
}

void draw_gain(int gain) {
    const ImU32 ink = gain > 0 ? colour::good : colour::text;
    const Card card(gain > 0 ? faded(ink, 0.13F) : colour::card);
    section_label("Your gain");
    paragraph(gain == 0 ? "No change"
                        : fmt::format("{}{} of {}", gain > 0 ? "+" : "−", std::abs(gain), check_rounds),
              {Font::title, ink});
    paragraph("Ten rounds are a rough measure: one or two either way can be luck.",
              {Font::small, colour::prose});
}

/// Returns whether it was clicked.
bool round_row(const std::string& name, const progress::DrillAnswer& answer) {
    const Touch touch = touch_area(name, {0, px(38)}, "See this round again, with its answer");
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                              touch.hovered ? colour::control : 0, px(metric::rounding));
    Rect row = touch.rect.inset(px(8), px(1));
    draw_text(row.cut_left(px(26)), answer.right ? icon::check : icon::close,
              {Font::body, answer.right ? colour::good : colour::warning});
    draw_text(row.cut_top(px(20)), label_title(label_named(answer.planted)));
    draw_text(row,
              fmt::format("You said: {} · {}", label_title(label_named(answer.answered)),
                          title_of(answer.confidence)),
              {Font::small, colour::muted});
    return touch.clicked;
}

std::optional<PastRound> draw_sitting(Rect rect, CheckStage stage, const std::optional<CheckScore>& score) {
    const char* name = stage == CheckStage::before ? "check.before" : "check.after";
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::card, px(10));
    Rect top = rect.cut_top(px(74)).inset(px(metric::padding), px(14));
    draw_text(top.cut_right(px(96)), score ? fmt::format("{}/{}", score->right, check_rounds) : "–",
              {Font::title, score ? colour::text : colour::disabled}, Align::right);
    draw_text(top.cut_top(px(26)), stage_title(stage), {Font::strong});
    draw_text(top,
              score ? fmt::format("{:%d %b %Y}",
                                  fmt::localtime(std::chrono::system_clock::to_time_t(score->finished)))
                    : "No score yet",
              {Font::small, colour::muted});
    rule_above(rect);
    if (!score) {
        draw_text(rect.inset(px(12), 0), "Its rounds will be listed here.", {Font::body, colour::muted},
                  Align::centre);
        return std::nullopt;
    }
    const Panel panel(name, rect, {px(8), px(8)});
    std::optional<PastRound> clicked;
    for (std::size_t index = 0; index < score->answers.size(); ++index) {
        if (round_row(fmt::format("{}.{}", name, index), score->answers[index])) {
            clicked = {stage, index};
        }
    }
    return clicked;
}

} // namespace

bool draw_check_card(const CheckScores& scores) {
    const Card card;
    paragraph("The ten-round check", {Font::strong});
    paragraph(summary_of(scores), {Font::small, colour::prose});
    return button({.name = "check.open",
                   .label = scores.answered > 0 ? "Go on with it"
                            : scores.before     ? "Scores and rounds"
                                                : "Take the check",
                   .width = room(),
                   .tip = "Ten rounds of a fixed difficulty, with no answers until the end"});
}

bool draw_check_progress(const CheckScores& scores) {
    section_label(fmt::format("The check · {}", stage_title(scores.next.stage())));
    paragraph(fmt::format("Round {} of {}", scores.answered + 1, check_rounds), {Font::heading});
    Rect steps = claim(0, px(6));
    const float width = steps.width() / check_rounds;
    for (int round = 0; round < check_rounds; ++round) {
        const Rect step = steps.cut_left(width).inset(px(1), 0);
        const ImU32 fill = round < scores.answered    ? colour::accent
                           : round == scores.answered ? colour::text
                                                      : colour::control;
        ImGui::GetWindowDrawList()->AddRectFilled(step.min, step.max, fill, px(2));
    }
    space(8);
    paragraph("You will see how you did at the end. There is no time limit, and a guess costs nothing.",
              {Font::small, colour::prose});
    space(8);
    return button({.name = "check.leave",
                   .label = "Finish later",
                   .width = room(),
                   .tip = "Your answers so far are kept, and you go on from this round"});
}

CheckPageClicks draw_check_page(Rect rect, const CheckScores& scores) {
    constexpr float column_units = 1120;
    constexpr float tall_units = 528;
    rect = rect.inset(std::max(px(24), std::floor((rect.width() - px(column_units)) / 2)),
                      std::max(px(16), std::floor((rect.height() - px(tall_units)) / 2)));
    CheckPageClicks clicks;
    {
        const Panel panel("check", rect.cut_left(std::floor(rect.width() * 0.33F)), {0, 0});
        paragraph("The ten-round check", {Font::title});
        if (const auto gain = scores.gain()) {
            space(8);
            draw_gain(*gain);
        } else {
            paragraph(
                "Ten moving rigs, each with one fault or none. Say what is wrong, and how sure you are. The "
                "answers come at the end.");
            paragraph(
                "Take it once before the course, when you are not expected to know, and again after it. The "
                "second has the same kinds of fault at the same strength, in other places.");
        }
        space(8);
        // Just after the first check, the next step is to learn something and not to sit the second.
        const bool due = scores.answered > 0 || !scores.before;
        const std::string label = start_label(scores);
        clicks.start = button({.name = "check.start",
                               .label = label,
                               .look = due ? Look::primary : Look::plain,
                               .width = room(),
                               .height_units = metric::large_control,
                               .tip = "It takes about five minutes, and you can leave it half-way"});
        clicks.back = button({.name = "check.back",
                              .label = "Go to the drills",
                              .look = due ? Look::plain : Look::primary,
                              .width = room(),
                              .height_units = metric::large_control,
                              .tip = "Endless rounds, each with its answer"});
    }
    rect.cut_left(px(32));
    const float width = std::floor((rect.width() - px(16)) / 2);
    const Panel panel("sittings", rect, {0, 0}, false);
    const auto before = draw_sitting(rect.cut_left(width), CheckStage::before, scores.before);
    const auto after = draw_sitting(rect.cut_right(width), CheckStage::after, scores.after);
    clicks.round = before ? before : after;
    return clicks;
}

} // namespace weightroom::drill
