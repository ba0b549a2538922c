#include "app/screens/lesson/goal_cards.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/lesson/step_cards.h"
#include "app/screens/pose_bar.h"
#include "engine/text.h"
#include "exercises/goals.h"
#include "exercises/movements.h"
#include "exercises/study.h"

namespace weightroom {
namespace {

constexpr float card_padding_units = 10;

void angle_row(LessonDesk& desk, const Target& target) {
    const Turn turn = turn_of(target, desk.attempt());
    // Bounds are on the size of an angle, and the slider shows its sign.
    const std::string bounds = turn.degrees < 0 && target.at_least && !target.at_most
                                   ? reading_text(target.of, -*target.at_least) + " or beyond"
                                   : bounds_text(target);
    const std::string label = title_of(target, desk.attempt()) + (bounds.empty() ? "" : " · " + bounds);
    const std::string name = fmt::format("goal.{}", name_of(turn.axis));
    if (target.bounded()) {
        const bool met = target.met_by(std::abs(desk.pose().degrees(turn.joint, turn.axis)));
        draw_text(claim(px(22), px(metric::control)), met ? icon::done : icon::to_do,
                  {Font::body, met ? colour::good : colour::disabled});
        ImGui::SameLine(0, 0);
    }
    angle_slider(desk, turn.joint, turn.axis,
                 {.name = name,
                  .label = label,
                  .least = std::min(0.0F, turn.degrees),
                  .most = std::max(0.0F, turn.degrees),
                  .tip = "Turns " + desk.body().skeleton[turn.joint].name});
}

/// "Twist" alone would not say what is twisted.
std::string test_title(const Attempt& attempt, const Turn& turn) {
    const Joint& joint = attempt.body().skeleton[turn.joint];
    return turn.axis == Axis::twist ? joint.motion(turn.axis).label + " " + joint.name
                                    : movement_title(attempt, turn);
}

/// Each movement as a button that sweeps it alone, with how many setups it has been seen on.
void test_rows(LessonDesk& desk) {
    const Attempt& attempt = desk.attempt();
    const std::vector<const Setup*> setups = setups_of(attempt);
    for (std::size_t index = 0; index < attempt.movements().size(); ++index) {
        const Turn turn = attempt.movements()[index];
        const auto seen =
            std::ranges::count_if(setups, [&](const Setup* setup) { return tested(attempt, *setup, index); });
        const bool all = seen == std::ssize(setups);
        if (button({.name = fmt::format("goal.test.{}", index + 1),
                    .label = test_title(attempt, turn),
                    .icon = icon::play,
                    .width = room() - px(66),
                    .tip = "Sweep " + desk.body().skeleton[turn.joint].name + " from rest"})) {
            desk.fly_to(Pose{}, camera_for(attempt, turn));
            desk.sweep(turn);
        }
        ImGui::SameLine();
        draw_text(claim(0, px(metric::control)), fmt::format("{} of {}", seen, setups.size()),
                  {Font::strong, all ? colour::good : colour::muted}, Align::right);
        tooltip("The setups that you have seen at the end of this movement");
    }
}

void setup_row(const Attempt& attempt, const Goal& goal) {
    const std::vector<const Setup*> setups = setups_of(attempt);
    const auto wanted = std::ranges::find(setups, goal.setup, &Setup::id);
    draw_check_row(setup_suits(attempt, goal),
                   wanted == setups.end() ? "Side by side" : "Setup: " + label_of(attempt, **wanted), "");
}

/// The first of the Actions that the goal waits for, as its button has it.
std::string awaited(const Goal& goal) {
    std::string name = goal.after.front();
    if (const auto tool = value_named(all_tools, name)) {
        return std::string(title_of(*tool));
    }
    std::ranges::replace(name, '_', ' ');
    return name;
}

void readings_card(LessonDesk& desk, Meter& meter, const LessonStep& step) {
    const Goal& goal = *step.goal;
    const bool switches =
        !goal.setup.empty() && setups_of(desk.attempt()).size() > 1 && !is_done(desk.attempt(), step);
    const bool waits = !goal.after.empty() && !is_done(desk.attempt(), step);
    if (goal.targets.empty() && !switches && !waits) {
        return;
    }
    const Card card(colour::card, card_padding_units);
    if (switches) {
        setup_row(desk.attempt(), goal);
    }
    for (const Target& target : goal.targets) {
        if (target.of == Quantity::angle) {
            angle_row(desk, target);
        } else if (target.of == Quantity::untested) {
            test_rows(desk);
        } else if (target.bounded() || !side_by_side(desk.attempt())) { // Each pane then has its own.
            meter.draw(target);
        }
    }
    if (waits) {
        draw_check_row(
            false, goal.awaits.empty() ? "Use " + awaited(goal) : desk.attempt().filled_in(goal.awaits), "");
    }
}

void help_row(LessonDesk& desk, const LessonStep& step) {
    const bool skips = may_skip(desk.attempt(), step);
    const float width = skips && !step.hints.empty() ? share_of_line(2) : room();
    if (!step.hints.empty() && button({.name = "hint",
                                       .label = "Hint",
                                       .icon = icon::hint,
                                       .width = width,
                                       .tip = "Hints are recorded"})) {
        desk.send_if_meant(action::Hint{});
    }
    if (skips && !step.hints.empty()) {
        ImGui::SameLine();
    }
    if (skips && button({.name = "skip",
                         .label = "Skip",
                         .look = Look::quiet,
                         .width = width,
                         .tip = "Go on with help. Completing the lesson then takes a fresh attempt."})) {
        desk.send_if_meant(action::Choose{std::string(skip_option)});
    }
}

enum class Standing : std::uint8_t { open, wrong, right };

bool option_row(const Option& option, Standing standing, std::string_view why_not) {
    const float width = room() - px(2 * card_padding_units + 22);
    const std::vector<std::string_view> lines = wrap_lines(option.text, Font::body, width);
    const float height = px(12) + static_cast<float>(lines.size()) * line_height(Font::body);
    const Touch touch = touch_area("option." + option.id, {0, height}, "Give this answer", why_not);
    const ImU32 fill = standing == Standing::right   ? faded(colour::good, 0.16F)
                       : standing == Standing::wrong ? colour::card
                       : touch.hovered               ? colour::control_hovered
                                                     : colour::control;
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max, fill, px(metric::rounding));
    Rect inside = touch.rect.inset(px(card_padding_units), px(6));
    /// By Standing.
    const std::array marks{std::pair(icon::to_do, colour::muted), std::pair(icon::close, colour::warning),
                           std::pair(icon::done, colour::good)};
    const auto [symbol, ink] = marks[static_cast<std::size_t>(standing)];
    draw_text(inside.cut_left(px(22)).cut_top(line_height(Font::body)), symbol, {Font::body, ink});
    for (const std::string_view line : lines) {
        draw_text(inside.cut_top(line_height(Font::body)), line.substr(0, line.find_last_not_of(' ') + 1),
                  {Font::body, standing == Standing::wrong ? colour::muted : colour::text});
    }
    return touch.clicked;
}

} // namespace

void draw_goal(LessonDesk& desk, Meter& meter, const LessonStep& step) {
    readings_card(desk, meter, step);
    space(2);
    help_row(desk, step);
}

void draw_question(LessonDesk& desk, const LessonStep& step) {
    const StepRecord& record = record_of(desk.attempt(), step);
    for (const Option& option : options_of(desk.attempt(), step)) {
        const bool tried = std::ranges::count(record.wrong, option.id) > 0;
        if (option_row(option, tried ? Standing::wrong : Standing::open,
                       tried ? "You have tried this one." : while_working(desk))) {
            desk.send_if_meant(action::Choose{option.id});
        }
    }
    const auto left = step.question->tries - std::ssize(record.wrong);
    const Button hint{.name = "hint",
                      .label = "Hint",
                      .icon = icon::hint,
                      .tip = "Hints are recorded, and cost no try",
                      .why_not = step.hints.empty() ? "This question has no hint." : ""};
    draw_text(claim(room() - width_of(hint) - px(metric::gap), px(metric::control)),
              left == 1 ? "One try left" : fmt::format("{} tries left", left), {Font::small, colour::muted});
    ImGui::SameLine();
    if (button(hint)) {
        desk.send_if_meant(action::Hint{});
    }
}

bool draw_finished(LessonDesk& desk, Meter& meter, const LessonStep& step) {
    const StepRecord& record = record_of(desk.attempt(), step);
    if (step.goal) {
        readings_card(desk, meter, step);
    } else {
        for (const Option& option : options_of(desk.attempt(), step)) {
            if (option.id == step.question->answer) {
                option_row(option, Standing::right, "This is the answer.");
            } else if (record.helped && !record.wrong.empty() && option.id == record.wrong.back()) {
                option_row(option, Standing::wrong, "You chose this one.");
            }
        }
    }
    space(2);
    {
        const ImU32 ink = record.helped ? colour::warning : colour::good;
        const Card card(faded(ink, 0.11F), card_padding_units);
        icon_paragraph(record.helped ? icon::alert : icon::done, ink, record.reply,
                       {Font::body, colour::text});
    }
    space(2);
    const bool pressed = primary("Continue", icon::next);
    if (std::exchange(desk.reply_is_new, false)) {
        ImGui::SetScrollHereY(1);
    }
    return pressed;
}

} // namespace weightroom
