#include "app/screens/history_list.h"

#include <fmt/core.h>

#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float row_units = 24;

/// The state after that many edits.
void history_row(Desk& desk, std::size_t edits) {
    const std::size_t done = desk.bench().edits_done();
    const Edit* edit = edits > 0 ? desk.bench().history()[edits - 1].get() : nullptr;
    const Touch touch = touch_area(fmt::format("history.{}", edits), {0, px(row_units)},
                                   edits == done  ? "The work is as this left it"
                                   : edits < done ? "Undo back to here"
                                                  : "Redo as far as here");
    ImGui::GetWindowDrawList()->AddRectFilled(touch.rect.min, touch.rect.max,
                                              edits == done   ? colour::card
                                              : touch.hovered ? colour::control
                                                              : 0,
                                              px(4));
    Rect row = touch.rect.inset(px(8), 0);
    if (edit != nullptr && !edit->vertices.empty()) {
        const std::string size = vertices_counted(edit->vertices.size());
        draw_text(row.cut_right(text_width(size, Font::small) + px(10)), size,
                  {Font::small, edits > done ? colour::disabled : colour::muted}, Align::right);
    }
    draw_text(row, edit != nullptr ? std::string_view(edit->label) : "As opened",
              {Font::small, edits == done  ? colour::accent_hovered
                            : edits < done ? colour::prose
                                           : colour::disabled});
    // An Action that is still waiting would change how many steps there are to take.
    if (touch.clicked && desk.queue().empty()) {
        for (std::size_t step = std::min(edits, done); step < std::max(edits, done); ++step) {
            desk.send(edits < done ? Action(action::Undo{.keep_pose = true}) : action::Redo{});
        }
    }
}

} // namespace

void draw_history(Desk& desk) {
    draw_text(claim(0, px(22)), "History", {Font::strong});
    for (std::size_t edits = desk.bench().history().size() + 1; edits-- > 0;) {
        if (ImGui::IsRectVisible({room(), px(row_units)})) {
            history_row(desk, edits);
        } else {
            claim(0, px(row_units));
        }
        space(-metric::gap);
    }
}

} // namespace weightroom
