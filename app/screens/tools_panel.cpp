#include "app/screens/tools_panel.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/gestures.h"
#include "app/screens/pose_bar.h"

namespace weightroom {
namespace {

/// The first button of each row has this width, so the rows read as a list of tools with their settings.
constexpr float tool_units = 106;

constexpr float influence_units = 19;

std::string capitalised(std::string_view word) {
    std::string text(word);
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text;
}

void history_row(Desk& desk) {
    const Workbench& bench = desk.attempt().bench();
    const bool open = why_not_edit(desk.attempt()).empty();
    Rect title = claim(room() - 2 * (px(26) + px(2)), px(26));
    draw_text(title.cut_left(text_width("Tools", Font::strong) + px(8)), "Tools", {Font::strong});
    if (!open) {
        draw_text(title, std::string(icon::lock) + "  from the Fix step", {Font::small, colour::muted});
    }
    const auto step = [&](const char* name, const char* symbol, const Edit* edit, const char* keys) {
        const std::string tip =
            edit != nullptr ? fmt::format("{} {} ({})", capitalised(name), edit->label, keys) : "";
        const std::string why_not = edit != nullptr ? "" : fmt::format("There is nothing to {}.", name);
        ImGui::SameLine(0, px(2));
        return button({.name = name,
                       .icon = symbol,
                       .look = Look::quiet,
                       .height_units = 26,
                       .tip = tip,
                       .why_not = why_not});
    };
    const bool keys = open && !ui().was_typing;
    const bool shift = ui().input.held.shift;
    if (step("undo", icon::undo, bench.next_undo(), "Ctrl+Z") || (keys && !shift && take_key(Key::z))) {
        desk.send(action::Undo{});
    }
    if (step("redo", icon::redo, bench.next_redo(), "Ctrl+Shift+Z") ||
        (keys && (take_key(Key::z) || take_key(Key::y)))) {
        desk.send(action::Redo{});
    }
}

bool tool_button(const Desk& desk, Tool tool, const char* symbol, std::string_view tip, bool on = false) {
    return button({.name = name_of(tool),
                   .label = title_of(tool),
                   .icon = symbol,
                   .width = px(tool_units),
                   .on = on,
                   .tip = tip,
                   .why_not = why_not_edit(desk.attempt())});
}

void tool_note(const Desk& desk, std::string_view note) {
    ImGui::SameLine(0, px(10));
    draw_text(claim(0, px(metric::control)), note,
              {Font::small, why_not_edit(desk.attempt()).empty() ? colour::muted : colour::disabled});
}

void smooth_tool(Desk& desk) {
    ScreenState& state = desk.state;
    const std::string_view why_not = why_not_edit(desk.attempt());
    if (tool_button(desk, Tool::smooth, icon::smooth,
                    "Blend each vertex's weights with its neighbours'. It spreads influences, so limit "
                    "afterwards.")) {
        desk.send(action::Smooth{state.smoothing_passes,
                                 state.smooth_everything ? std::nullopt : std::optional(state.joint)});
    }
    ImGui::SameLine();
    const std::array<std::string, 2> places{desk.body().skeleton[state.joint].name, "Whole mesh"};
    if (const auto place = dropdown({.name = "smooth.where",
                                     .options = places,
                                     .chosen = state.smooth_everything ? 1 : 0,
                                     .width = room() - px(counter_units) - px(metric::gap),
                                     .tip = "Where to smooth: around the joint at hand, or everywhere",
                                     .why_not = why_not})) {
        state.smooth_everything = place == 1U;
    }
    ImGui::SameLine();
    counter({.name = "smooth.passes",
             .most = most_smoothing_passes,
             .step = 5,
             .tip = "Passes of smoothing",
             .why_not = why_not},
            state.smoothing_passes);
}

void take_brush(ScreenState& state, bool in_hand) {
    if (in_hand && !state.brush.in_hand) {
        state.view = View::weights;
    }
    state.comparing = state.comparing && !in_hand;
    state.brush.in_hand = in_hand;
}

void brush_settings(Desk& desk) {
    Brush& brush = desk.state.brush;
    const std::string_view why_not = why_not_edit(desk.attempt());
    std::vector<std::string> modes;
    modes.reserve(all_paint_modes.size());
    for (const PaintMode mode : all_paint_modes) {
        modes.push_back(capitalised(name_of(mode)));
    }
    const PaintMode shown = painting(desk) ? mode_in_effect(brush) : brush.mode;
    if (const auto mode = segments(
            {.name = "paint.mode",
             .options = modes,
             .chosen = static_cast<std::size_t>(shown),
             .tip = "What a stroke does to the joint's weight. Hold Ctrl to subtract, or Shift to smooth.",
             .why_not = why_not})) {
        brush.mode = all_paint_modes[*mode];
        take_brush(desk.state, true);
    }
    const float width = std::floor((room() - px(12)) / 2);
    slider({.name = "paint.weight",
            .label = "Weight",
            .value_text = fmt::format("{:.2f}", brush.weight),
            .step = 0.05F,
            .width = width,
            .tip = "How much one stroke adds or takes away, or the weight that it sets",
            .why_not = why_not},
           brush.weight);
    ImGui::SameLine(0, px(12));
    slider({.name = "paint.size",
            .label = "Size",
            .value_text = fmt::format("{:.0f}%", brush.size * 100),
            .least = Brush::smallest,
            .most = Brush::largest,
            .step = 0.05F,
            .width = width,
            .tip = "The brush's size ( [ and ] )",
            .why_not = why_not},
           brush.size);
}

void paint_tool(Desk& desk) {
    constexpr float size_per_key = 1.2F;
    ScreenState& state = desk.state;
    const std::string_view why_not = why_not_edit(desk.attempt());
    if (tool_button(desk, Tool::paint, icon::brush,
                    "Pick up or put down the brush (B). It changes the weight of the joint beside it.",
                    painting(desk)) ||
        (why_not.empty() && (typed('b') || typed('B')))) {
        take_brush(state, !painting(desk));
    }
    ImGui::SameLine();
    if (const auto joint = joint_picker(desk.body().skeleton, state.painted_joint,
                                        {.name = "paint.joint",
                                         .tip = "The joint whose weights are shown and painted",
                                         .why_not = why_not})) {
        state.painted_joint = *joint;
        state.view = View::weights;
    }
    brush_settings(desk);
    if (has_keyboard() && !ui().was_typing) {
        const auto keys = std::ranges::count(ui().input.text, ']') - std::ranges::count(ui().input.text, '[');
        state.brush.size = std::clamp(state.brush.size * std::pow(size_per_key, static_cast<float>(keys)),
                                      Brush::smallest, Brush::largest);
    }
}

void fill_tool(Desk& desk) {
    if (tool_button(desk, Tool::fill, icon::fill,
                    "Give every unweighted vertex a blend of the weights around it")) {
        desk.send(action::Fill{});
    }
    tool_note(desk, "the unweighted vertices");
}

void mirror_tool(Desk& desk) {
    const float width = share_of_line(2);
    const auto side = [&](const char* name, const char* label, const char* tip, MirrorFrom from) {
        if (button({.name = name,
                    .label = label,
                    .width = width,
                    .tip = tip,
                    .why_not = why_not_edit(desk.attempt())})) {
            desk.send(action::Mirror{from});
        }
    };
    side("mirror.left", "Mirror left → right",
         "Copy the character's own left side onto its right, mistakes included", MirrorFrom::positive_x);
    ImGui::SameLine();
    side("mirror.right", "Mirror right → left",
         "Copy the character's own right side onto its left, mistakes included", MirrorFrom::negative_x);
}

void limit_tool(Desk& desk) {
    if (tool_button(
            desk, Tool::limit, icon::limit,
            "Keep only each vertex's strongest influences. Sums fall below 1, so normalise afterwards.")) {
        desk.send(action::Limit{desk.state.limit});
    }
    ImGui::SameLine();
    counter({.name = "limit.count",
             .most = most_influences,
             .tip = "Influences to keep on each vertex",
             .why_not = why_not_edit(desk.attempt())},
            desk.state.limit);
    tool_note(desk, "influences");
}

void normalize_tool(Desk& desk) {
    if (tool_button(desk, Tool::normalize, icon::scales,
                    "Scale each vertex's weights so that they sum to 1")) {
        desk.send(action::Normalize{});
    }
    tool_note(desk, "every sum to 1");
}

/// By Tool.
constexpr std::array<void (*)(Desk&), all_tools.size()> tool_rows{smooth_tool, paint_tool, fill_tool,
                                                                  mirror_tool, limit_tool, normalize_tool};

void influence_cell(Desk& desk, const Influence& influence, float width) {
    const std::string& name = desk.body().skeleton[influence.joint].name;
    ImGui::PushID(influence.joint);
    const Touch touch = touch_area("influence." + name, {width, px(influence_units)},
                                   "Show and paint the weights of " + name);
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect bar = Rect(touch.rect).cut_left(width * std::min(influence.weight, 1.0F));
    list.AddRectFilled(touch.rect.min, touch.rect.max, touch.hovered ? colour::control : colour::card, px(3));
    list.AddRectFilled(bar.min, bar.max, faded(colour::accent, 0.2F), px(3));
    Rect row = touch.rect.inset(px(6), 0);
    const ImU32 ink = influence.joint == desk.state.painted_joint ? colour::accent_hovered : colour::prose;
    draw_text(row.cut_right(px(36)), fmt::format("{:.3f}", influence.weight), {Font::small, ink},
              Align::right);
    draw_text(row, name, {Font::small, ink});
    if (touch.clicked) {
        desk.state.painted_joint = influence.joint;
        desk.state.view = View::weights;
    }
}

} // namespace

void draw_tools(Desk& desk) {
    history_row(desk);
    for (const Tool tool : desk.attempt().lesson().tools) {
        tool_rows[static_cast<std::size_t>(tool)](desk);
    }
}

float vertex_weights_height(const Desk& desk) {
    constexpr std::size_t most_rows = 3; // The rest scroll.
    const std::size_t rows = ((*desk.weights())[desk.marker->nearest_vertex()].size() + 1) / 2;
    return px(19) + (px(influence_units) + px(3)) * static_cast<float>(std::min(rows, most_rows));
}

void draw_vertex_weights(Desk& desk) {
    const VertexId vertex = desk.marker->nearest_vertex();
    Influences row = (*desk.weights())[vertex];
    std::ranges::stable_sort(row, std::greater{}, &Influence::weight);
    const Rect title = claim(0, px(18));
    draw_text(title, fmt::format("Vertex {}", vertex), {Font::label});
    draw_text(title, row.empty() ? "No weight at all" : fmt::format("Sum {:.3f}", weight_sum(row)),
              {Font::small, row.empty() ? colour::warning : colour::muted}, Align::right);
    const float width = share_of_line(2);
    for (std::size_t index = 0; index < row.size(); ++index) {
        if (index % 2 == 0) {
            space(-3);
        } else {
            ImGui::SameLine();
        }
        influence_cell(desk, row[index], width);
    }
}

} // namespace weightroom
