#include "app/screens/tools_panel.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/tools/rows.h"

namespace weightroom {
namespace {

constexpr float history_button_units = 26;

/// A lesson has its tools in one list, and a second page only if it lets the learner select.
std::vector<std::string> page_titles(const Desk& desk) {
    if (desk.shows_every_setting()) {
        return {"Paint", "Selection", "Mesh"};
    }
    return offers(desk, Tool::select) ? std::vector<std::string>{"Tools", "Selection"}
                                      : std::vector<std::string>{"Tools"};
}

/// Takes the line but for the room of undo and redo. Returns the page to show.
ToolPage title_or_pages(Desk& desk) {
    const std::vector<std::string> titles = page_titles(desk);
    const auto stored = static_cast<std::size_t>(desk.state.tools.page);
    std::size_t page = stored < titles.size() ? stored : 0;
    const float width = room() - 2 * (px(history_button_units) + px(2));
    if (titles.size() > 1 && desk.why_not_edit().empty()) {
        page = segments({.name = "tools",
                         .options = titles,
                         .chosen = page,
                         .width = width - px(4),
                         .tip = "Which tools to show. Their keys work from any page."})
                   .value_or(page);
        desk.state.tools.page = static_cast<ToolPage>(page);
        ImGui::SameLine(0, 0);
        claim(px(4), 1);
        return desk.state.tools.page;
    }
    Rect title = claim(width, px(history_button_units));
    draw_text(title.cut_left(text_width("Tools", Font::strong) + px(8)), "Tools", {Font::strong});
    if (!desk.why_not_edit().empty()) {
        draw_text(title, fmt::format("{}  {}", icon::lock, desk.tools_note()), {Font::small, colour::muted});
    }
    return ToolPage::paint;
}

void history_buttons(Desk& desk, bool keys, bool tall) {
    const Edit* redone = desk.bench().next_redo();
    const auto step = [&](const char* name, const char* verb, const char* symbol, const std::string& what,
                          const char* chord) {
        const std::string tip = what.empty() ? "" : fmt::format("{} {} ({})", verb, what, chord);
        const std::string why_not = what.empty() ? fmt::format("There is nothing to {}.", name) : "";
        ImGui::SameLine(0, px(2));
        return button({.name = name,
                       .icon = symbol,
                       .look = Look::quiet,
                       .width = px(history_button_units),
                       .height_units = tall ? metric::control : history_button_units,
                       .tip = tip,
                       .why_not = why_not});
    };
    const bool shift = ui().input.held.shift;
    if (step("undo", "Undo", icon::undo, desk.next_undo(), "Ctrl+Z") ||
        (keys && !shift && take_key(Key::z))) {
        desk.send(action::Undo{});
    }
    if (step("redo", "Redo", icon::redo, redone != nullptr ? redone->label : "", "Ctrl+Shift+Z") ||
        (keys && (take_key(Key::z) || take_key(Key::y)))) {
        desk.send(action::Redo{});
    }
}

void brush_keys(Desk& desk) {
    constexpr float size_per_key = 1.2F;
    Brush& brush = desk.state.brush;
    if (typed('b') || typed('B')) {
        toggle(desk, Implement::paint);
    }
    if (typed('e') || typed('E')) {
        toggle(desk, Implement::sample);
    }
    if ((typed('m') || typed('M')) && desk.body().symmetry.found) {
        brush.extras.mirror = !brush.extras.mirror;
    }
    if (has_keyboard()) {
        const auto keys = std::ranges::count(ui().input.text, ']') - std::ranges::count(ui().input.text, '[');
        brush.size = std::clamp(brush.size * std::pow(size_per_key, static_cast<float>(keys)),
                                Brush::smallest, Brush::largest);
    }
}

void lesson_rows(Desk& desk) {
    /// By Tool. Select has a page of its own, and those after Weld are not rows.
    constexpr std::array<void (*)(Desk&), all_tools.size()> rows{
        smooth_row, paint_rows, fill_row, mirror_row, limit_row, normalize_row, nullptr, clean_row, weld_row};
    for (const Tool tool : desk.tools()) {
        if (const auto row = rows[static_cast<std::size_t>(tool)]) {
            row(desk);
        }
    }
}

} // namespace

void draw_title_with_undo(Desk& desk, std::string_view title) {
    draw_text(claim(room() - 2 * (px(history_button_units) + px(2)), px(history_button_units)), title,
              {Font::strong});
    history_buttons(desk, !ui().was_typing, false);
}

void draw_tools(Desk& desk) {
    const bool keys = desk.why_not_edit().empty() && !ui().was_typing;
    if (keys && offers(desk, Tool::paint)) {
        brush_keys(desk);
    }
    if (keys && offers(desk, Tool::select)) {
        selection_keys(desk);
    }
    const ToolPage page = title_or_pages(desk);
    history_buttons(desk, keys, page_titles(desk).size() > 1 && desk.why_not_edit().empty());
    if (page == ToolPage::select) {
        selection_rows(desk);
        return;
    }
    if (!desk.shows_every_setting()) {
        lesson_rows(desk);
    } else if (page == ToolPage::paint) {
        paint_rows(desk);
    } else {
        for (const auto row : {smooth_row, fill_row, mirror_row, clean_row, limit_row, normalize_row,
                               weld_row, transfer_row}) {
            row(desk);
        }
    }
    selection_reminder(desk);
}

} // namespace weightroom
