#include "app/screens/rigging/check_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/widgets/controls.h"

namespace weightroom {
namespace {

constexpr float check_row_units = 24;

struct StateLook {
    const char* symbol;
    ImU32 ink;
    const char* word;
};

StateLook look_of(CheckState state) {
    /// By CheckState.
    const std::array<StateLook, 5> looks{{{icon::done, colour::good, "passes"},
                                          {icon::info, colour::warning, "look"},
                                          {icon::alert, colour::warning, "fails"},
                                          {icon::help, colour::accent, "asks you"},
                                          {icon::minus, colour::disabled, "skipped"}}};
    return looks[static_cast<std::size_t>(state)];
}

} // namespace

void draw_tally(std::span<const CheckState> states, bool working, std::string_view trouble) {
    if (!trouble.empty() && !working) {
        icon_paragraph(icon::alert, colour::warning, trouble);
        return;
    }
    std::string tally;
    for (const auto& [state, words] :
         {std::pair(CheckState::fails, "to mend"), std::pair(CheckState::asks, "to answer"),
          std::pair(CheckState::warns, "to look at")}) {
        if (const auto count = std::ranges::count(states, state); count > 0) {
            tally += fmt::format("{}{} {}", tally.empty() ? "" : " · ", count, words);
        }
    }
    draw_text(claim(0, px(20)),
              working         ? "Checking…"
              : tally.empty() ? "Nothing to mend"
                              : tally,
              {Font::small, colour::muted});
}

bool check_row(std::string_view name, std::string_view title, CheckState state, bool open) {
    const Touch touch =
        touch_area(name, {0, px(check_row_units)}, open ? "Fold this away" : "Show what was found");
    draw_row_ground(touch, open);
    const StateLook look = look_of(state);
    Rect row = touch.rect.inset(px(6), 0);
    draw_text(row.cut_left(px(22)), look.symbol, {Font::body, look.ink});
    if (state != CheckState::passes) {
        draw_text(row.cut_right(px(60)), look.word, {Font::small, look.ink}, Align::right);
    }
    draw_text(row, title, {Font::body, state == CheckState::skipped ? colour::muted : colour::text});
    space((open ? 3 : 1) - metric::gap);
    return touch.clicked;
}

} // namespace weightroom
