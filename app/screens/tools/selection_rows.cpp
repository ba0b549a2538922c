// Making a selection, and what it holds.

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "app/screens/tools/rows.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float line_units = 22;

action::Select inverted(const Workbench& bench) {
    std::vector<VertexId> rest;
    std::ranges::set_difference(std::views::iota(VertexId{0}, static_cast<VertexId>(bench.weights().size())),
                                bench.selected(), std::back_inserter(rest));
    return {.vertices = std::move(rest)};
}

void select_row(Desk& desk) {
    if (tool_button(desk,
                    {.name = "select",
                     .label = title_of(Tool::select),
                     .icon = icon::select,
                     .on = in_use(desk, Implement::select),
                     .tip = "Click or drag to select (S). Tools and binds then keep to the selection."})) {
        toggle(desk, Implement::select);
    }
    ImGui::SameLine();
    constexpr std::array picks{Pick::box, Pick::lasso, Pick::part, Pick::bone};
    const std::array<std::string, picks.size()> titles{"Box", "Lasso", "Part", "Bone"};
    if (const auto pick = segments(
            {.name = "select.by",
             .options = titles,
             .chosen = static_cast<std::size_t>(std::ranges::find(picks, desk.state.pick) - picks.begin()),
             .tip = "Select vertices with a click, a box or a lasso (L); a connected part; or all the skin "
                    "that a bone pulls",
             .why_not = desk.why_not_edit()})) {
        desk.state.pick = picks[*pick];
        pick_up(desk, Implement::select);
    }
}

void changing_row(Desk& desk) {
    const float width = std::floor(room() / 5);
    const auto link = [&](const char* name, const char* label, const char* tip, std::string_view why_not) {
        return button({.name = name,
                       .label = label,
                       .look = Look::link,
                       .width = width,
                       .height_units = 24,
                       .tip = tip,
                       .why_not = why_not});
    };
    const std::string_view unselected = why_not_on_selection(desk);
    if (link("select.all", "All", "Select every vertex (Ctrl+A)", desk.why_not_edit())) {
        desk.send(action::Select{.all = true});
    }
    ImGui::SameLine(0, 0);
    if (link("select.clear", "None", "Select nothing, so that tools and binds work on the whole mesh (Esc)",
             unselected)) {
        desk.send(action::Select{});
    }
    ImGui::SameLine(0, 0);
    if (link("select.invert", "Invert", "Select just what is not selected now (I)", desk.why_not_edit())) {
        desk.send(inverted(desk.bench()));
    }
    ImGui::SameLine(0, 0);
    if (link("select.grow", "Grow", "Add the next ring of vertices (Shift+>)", unselected)) {
        desk.send(action::Grow{1});
    }
    ImGui::SameLine(0, 0);
    if (link("select.shrink", "Shrink", "Take away the outermost ring of vertices (Shift+<)", unselected)) {
        desk.send(action::Grow{-1});
    }
}

void summary(Desk& desk) {
    const Card card(colour::card, 7);
    const std::size_t count = desk.bench().selected().size();
    bool& hidden = desk.state.tools.takes_hidden;
    const float switch_width = px(92);
    draw_text(claim(room() - switch_width, px(line_units - 4)),
              count > 0 ? vertices_counted(count) : "Nothing selected",
              {Font::label, count > 0 ? colour::accent_hovered : colour::muted});
    ImGui::SameLine(0, 0);
    if (tick_box({.name = "select.hidden",
                  .label = "Hidden too",
                  .width = switch_width,
                  .height_units = line_units - 4,
                  .on = hidden,
                  .tip = "Whether a box or a lasso also takes the skin that is out of sight, such as the far "
                         "side of a limb",
                  .why_not = desk.why_not_edit()})) {
        hidden = !hidden;
    }
    space(-4);
    const Influences& mean = digest_of(desk).mean;
    const Rect line = claim(0, px(line_units - 4));
    draw_text(line,
              count == 0     ? "Its mean weights will show here"
              : mean.empty() ? "No weight at all"
                             : weights_text(desk.body().skeleton, mean, line.width()),
              {Font::small, count == 0 ? colour::disabled : colour::prose});
    tooltip(mean.empty() ? "" : "The selection's mean weights: " + weights_text(desk.body().skeleton, mean));
}

} // namespace

std::string weights_text(const Skeleton& skeleton, const Influences& row, float width) {
    std::string text;
    for (const Influence& influence : row) {
        const std::string more = fmt::format("{}{}{} {:.2f}", text, text.empty() ? "" : " · ",
                                             skeleton[influence.joint].name, influence.weight);
        if (!text.empty() && text_width(more + " …", Font::small) > width) {
            return text + " …";
        }
        text = more;
    }
    return text;
}

void selection_rows(Desk& desk) {
    select_row(desk);
    changing_row(desk);
    summary(desk);
    selection_tool_rows(desk);
}

void selection_reminder(Desk& desk) {
    const std::size_t count = desk.bench().selected().size();
    if (count == 0) {
        return;
    }
    const Button clear{.name = "select.clear",
                       .label = "Select none",
                       .look = Look::link,
                       .height_units = line_units,
                       .tip = "Let the tools work on the whole mesh again",
                       .why_not = desk.why_not_edit()};
    draw_text(claim(room() - width_of(clear), px(line_units)),
              fmt::format("Only on the {}", counted(count, "selected", "selected")),
              {Font::small, colour::prose});
    ImGui::SameLine(0, 0);
    if (button(clear)) {
        desk.send(action::Select{});
    }
}

void selection_keys(Desk& desk) {
    if (typed('s') || typed('S')) {
        toggle(desk, Implement::select);
    }
    if (typed('l') || typed('L')) {
        const bool has_lasso = in_use(desk, Implement::select) && desk.state.pick == Pick::lasso;
        desk.state.pick = has_lasso ? Pick::box : Pick::lasso;
        pick_up(desk, Implement::select);
    }
    if (typed('i') || typed('I')) {
        desk.send(inverted(desk.bench()));
    }
    if (take_key(Key::a)) {
        desk.send(action::Select{.all = true});
    }
    for (const char key : has_keyboard() ? ui().input.text : "") {
        if (key == '>' || key == '<') {
            desk.send(action::Grow{key == '>' ? 1 : -1});
        }
    }
    selection_tool_keys(desk);
}

} // namespace weightroom
