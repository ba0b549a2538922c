#include "app/screens/tools_panel.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/gestures.h"
#include "app/screens/pose_bar.h"
#include "app/screens/tools/in_hand.h"
#include "engine/text.h"

namespace weightroom {
namespace {

/// The first button of each row has this width, so the rows read as a list of tools with their settings.
constexpr float tool_units = 106;

std::string capitalised(std::string_view word) {
    std::string text(word);
    text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text;
}

void history_row(Desk& desk) {
    const Workbench& bench = desk.bench();
    const bool open = desk.why_not_edit().empty();
    Rect title = claim(room() - 2 * (px(26) + px(2)), px(26));
    draw_text(title.cut_left(text_width("Tools", Font::strong) + px(8)), "Tools", {Font::strong});
    if (!open) {
        draw_text(title, fmt::format("{}  {}", icon::lock, desk.tools_note()), {Font::small, colour::muted});
    }
    const auto step = [&](const char* name, const char* symbol, const std::string& what, const char* keys) {
        const std::string tip = what.empty() ? "" : fmt::format("{} {} ({})", capitalised(name), what, keys);
        const std::string why_not = !what.empty() ? "" : fmt::format("There is nothing to {}.", name);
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
    if (step("undo", icon::undo, desk.next_undo(), "Ctrl+Z") || (keys && !shift && take_key(Key::z))) {
        desk.send(action::Undo{});
    }
    if (step("redo", icon::redo, bench.next_redo() != nullptr ? bench.next_redo()->label : "",
             "Ctrl+Shift+Z") ||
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
                   .why_not = desk.why_not_edit()});
}

void tool_note(const Desk& desk, std::string_view note) {
    ImGui::SameLine(0, px(10));
    draw_text(claim(0, px(metric::control)), note,
              {Font::small, desk.why_not_edit().empty() ? colour::muted : colour::disabled});
}

void smooth_tool(Desk& desk) {
    ScreenState& state = desk.state;
    const std::string_view why_not = desk.why_not_edit();
    if (tool_button(desk, Tool::smooth, icon::smooth,
                    "Blend each vertex's weights with its neighbours'. It spreads influences, so limit "
                    "afterwards.")) {
        desk.send(action::Smooth{state.smoothing_passes,
                                 state.smooth_everything ? std::nullopt : std::optional(state.joint)});
    }
    ImGui::SameLine();
    const Skeleton& skeleton = desk.body().skeleton;
    const std::array<std::string, 2> places{skeleton.joints.empty() ? "No joint" : skeleton[state.joint].name,
                                            desk.bench().selected().empty() ? "Whole mesh" : "Selection"};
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

void take_tool(ScreenState& state, Implement tool, bool in_hand) {
    if (in_hand && tool == Implement::paint && state.in_hand != tool) {
        state.view = View::weights;
    }
    state.comparing = state.comparing && !in_hand;
    state.in_hand = in_hand ? std::optional(tool) : std::nullopt;
}

void brush_settings(Desk& desk) {
    Brush& brush = desk.state.brush;
    const std::string_view why_not = desk.why_not_edit();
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
        take_tool(desk.state, Implement::paint, true);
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
    const std::string_view why_not = desk.why_not_edit();
    if (tool_button(desk, Tool::paint, icon::brush,
                    "Pick up or put down the brush (B). It changes the weight of the joint beside it.",
                    painting(desk)) ||
        (why_not.empty() && (typed('b') || typed('B')))) {
        take_tool(state, Implement::paint, !painting(desk));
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
        if (button(
                {.name = name, .label = label, .width = width, .tip = tip, .why_not = desk.why_not_edit()})) {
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
             .why_not = desk.why_not_edit()},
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

void selection_row(Desk& desk) {
    const std::size_t count = desk.bench().selected().size();
    const std::string_view why_not =
        !desk.why_not_edit().empty() || count > 0 ? desk.why_not_edit() : "Nothing is selected.";
    const Button clear{.name = "select.clear",
                       .label = "Clear",
                       .look = Look::link,
                       .tip = "Select nothing, so that tools and binds work on the whole mesh",
                       .why_not = why_not};
    if (button({.name = "flood",
                .label = "Flood",
                .icon = icon::flood,
                .width = px(tool_units),
                .tip = "Paint the whole selection at once, with the brush's joint, mode and weight",
                .why_not = why_not})) {
        desk.send(action::Flood{{desk.state.painted_joint, desk.state.brush.mode, desk.state.brush.weight}});
    }
    ImGui::SameLine(0, px(10));
    draw_text(claim(room() - width_of(clear), px(metric::control)),
              count > 0 ? counted(count, "selected", "selected") : "the selection",
              {Font::small, count > 0 ? colour::accent_hovered : colour::disabled});
    ImGui::SameLine(0, 0);
    if (button(clear)) {
        desk.send(action::Select{});
    }
}

void select_tool(Desk& desk) {
    if (tool_button(desk, Tool::select, icon::select,
                    "Click or drag a box to select (S). Tools and binds then keep to the selection.",
                    selecting(desk)) ||
        (desk.why_not_edit().empty() && (typed('s') || typed('S')))) {
        take_tool(desk.state, Implement::select, !selecting(desk));
    }
    ImGui::SameLine();
    const std::array<std::string, 3> picks{"Vertices", "Part", "Bone"};
    if (const auto pick = segments(
            {.name = "select.by",
             .options = picks,
             .chosen = static_cast<std::size_t>(desk.state.pick),
             .tip = "What a click selects: one vertex, a connected piece, or all the skin that a bone pulls",
             .why_not = desk.why_not_edit()})) {
        desk.state.pick = static_cast<Pick>(*pick);
        take_tool(desk.state, Implement::select, true);
    }
    selection_row(desk);
}

/// By Tool.
constexpr std::array<void (*)(Desk&), all_tools.size()> tool_rows{
    smooth_tool, paint_tool, fill_tool, mirror_tool, limit_tool, normalize_tool, select_tool};

} // namespace

void draw_tools(Desk& desk) {
    history_row(desk);
    for (const Tool tool : desk.tools()) {
        tool_rows[static_cast<std::size_t>(tool)](desk);
    }
}

} // namespace weightroom
