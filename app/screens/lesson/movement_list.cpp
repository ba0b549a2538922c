#include "app/screens/lesson/movement_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "exercises/movements.h"

namespace weightroom {
namespace {

constexpr float chip_units = 26;

bool covered(const Attempt& attempt, const Turn& turn) {
    return attempt.range_covered(turn) >= enough_range_for(attempt.lesson());
}

bool movement_chip(const LessonDesk& desk, std::size_t index, float width) {
    const Attempt& attempt = desk.attempt();
    const Turn& turn = attempt.movements()[index];
    const bool done = covered(attempt, turn);
    const Touch touch =
        touch_area(fmt::format("movement.{}", index), {width, px(chip_units)},
                   fmt::format("Sweep {} through its range", desk.body().skeleton[turn.joint].name));
    const bool at_hand = turn == desk.movement();
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                              at_hand         ? faded(colour::accent, 0.18F)
                                              : touch.hovered ? colour::control_hovered
                                                              : colour::control,
                                              px(metric::rounding));
    Rect inside = touch.rect.inset(px(7), 0);
    draw_text(inside.cut_left(px(19)), done ? icon::done : icon::to_do,
              {Font::small, done ? colour::good : colour::muted});
    draw_text(inside, movement_title(attempt, turn),
              {Font::small, at_hand ? colour::accent_hovered : colour::text});
    return touch.clicked;
}

} // namespace

void draw_movement_list(LessonDesk& desk) {
    const std::vector<Turn> turns = desk.attempt().movements();
    const bool two_abreast = std::ranges::all_of(turns, [&](const Turn& turn) {
        return text_width(movement_title(desk.attempt(), turn), Font::small) + px(34) <= share_of_line(2);
    });
    const float width = two_abreast ? share_of_line(2) : room();
    for (std::size_t index = 0; index < turns.size(); ++index) {
        if (two_abreast && index % 2 == 1) {
            ImGui::SameLine();
        }
        if (movement_chip(desk, index, width)) {
            desk.sweep(turns[index]);
        }
    }
}

void draw_movement_menu(LessonDesk& desk, float width) {
    const Attempt& attempt = desk.attempt();
    const std::vector<Turn> turns = attempt.movements();
    std::vector<std::string> titles;
    titles.reserve(turns.size());
    for (const Turn& turn : turns) {
        titles.push_back(fmt::format("{}  {}", covered(attempt, turn) ? icon::done : icon::to_do,
                                     movement_title(attempt, turn)));
    }
    if (const auto picked = dropdown(
            {.name = "movements",
             .options = titles,
             .chosen = static_cast<std::size_t>(std::ranges::find(turns, desk.movement()) - turns.begin()),
             .width = width,
             .tip = "The lesson's movements. One is ticked once it has been through its range.",
             .why_not = desk.why_not_pose()})) {
        desk.sweep(turns[*picked]);
    }
}

std::optional<Turn> next_movement(const Attempt& attempt) {
    const std::vector<Turn>& turns = attempt.movements();
    const auto next = std::ranges::find_if(turns, [&](const Turn& turn) { return !covered(attempt, turn); });
    return next == turns.end() ? attempt.movement() : *next;
}

} // namespace weightroom
