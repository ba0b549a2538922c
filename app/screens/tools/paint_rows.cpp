#include <fmt/core.h>

#include <algorithm>

#include "app/screens/pose_bar.h"
#include "app/screens/tools/rows.h"

namespace weightroom {
namespace {

constexpr std::array plain_modes{PaintMode::add, PaintMode::subtract, PaintMode::replace, PaintMode::smooth};

struct ModeWords {
    const char* meaning;
    const char* value;         ///< What the first slider is called,
    const char* value_meaning; ///< and what it sets.
};

/// By PaintMode.
constexpr std::array<ModeWords, all_paint_modes.size()> mode_words{{
    {"Give the joint more weight. The other joints give it up.", "Weight", "How much one stroke adds"},
    {"Take weight from the joint. Holding Ctrl does this in any mode.", "Weight",
     "How much one stroke takes away"},
    {"Set the joint's weight to one value", "Weight", "The weight that a stroke sets"},
    {"Multiply the joint's weight, so that skin with none stays without", "Factor",
     "What the weight is multiplied by: under 1 weakens it, and over 1 strengthens it"},
    {"Blend all the joints' weights with those nearby. Holding Shift does this in any mode.", "Amount",
     "How hard one stroke smooths"},
    {"Narrow the blend, in favour of the joint that is strongest already", "Amount",
     "How hard one stroke sharpens"},
}};

/// By Falloff.
constexpr std::array<std::pair<const char*, const char*>, all_falloffs.size()> falloff_words{{
    {"Plateau", "Full strength out to half of the radius, and then a soft edge"},
    {"Smooth", "Fades softly all the way from the centre"},
    {"Linear", "Fades evenly from the centre to the rim"},
    {"Sharp", "Strong only near the centre"},
    {"Constant", "Full strength right to the rim, which leaves a hard edge"},
}};

/// The dark box that `cell`s lie in, from the cursor to the end of the line.
Rect tray(float height) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const Rect rect{at, at + ImVec2(room(), height)};
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar, px(metric::rounding));
    return rect;
}

/// One option in a tray. Sets `ink` for what is to be drawn in it.
Touch cell(const Button& spec, Rect rect, ImU32& ink) {
    ImGui::SetCursorScreenPos(rect.min);
    const Touch touch = touch_area(spec.name, rect.size(), spec.tip, spec.why_not);
    if (const Rect inside = rect.inset(px(2), px(2)); spec.on) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            inside.min, inside.max, spec.why_not.empty() ? colour::control_hovered : colour::card,
            px(metric::rounding));
    }
    ink = !spec.why_not.empty() ? colour::disabled : spec.on || touch.hovered ? colour::text : colour::muted;
    return touch;
}

void mode_grid(Desk& desk, std::span<const PaintMode> modes, std::size_t columns) {
    Brush& brush = desk.state.brush;
    const PaintMode shown = in_use(desk, Implement::paint) ? mode_in_effect(brush) : brush.mode;
    const std::size_t rows = modes.size() / columns;
    Rect grid = tray(px(metric::control) * static_cast<float>(rows));
    const float width = grid.width() / static_cast<float>(columns);
    Rect row;
    for (std::size_t index = 0; index < modes.size(); ++index) {
        row = index % columns == 0 ? grid.cut_top(px(metric::control)) : row;
        const PaintMode mode = modes[index];
        const std::string title = title_of(mode);
        ImU32 ink = 0;
        const Touch touch = cell({.name = "paint.mode." + title,
                                  .on = mode == shown,
                                  .tip = mode_words[static_cast<std::size_t>(mode)].meaning,
                                  .why_not = desk.why_not_edit()},
                                 row.cut_left(width), ink);
        draw_text(touch.rect, title, {Font::small, ink}, Align::centre);
        if (touch.clicked) {
            brush.mode = mode;
            pick_up(desk, Implement::paint);
        }
    }
}

void value_and_size(Desk& desk) {
    Brush& brush = desk.state.brush;
    const ModeWords& words = mode_words[static_cast<std::size_t>(brush.mode)];
    float& value = brush.mode == PaintMode::scale ? brush.factor : brush.weight;
    const float width = half_of_line();
    slider({.name = "paint.weight",
            .label = words.value,
            .value_text = fmt::format("{:.2f}", value),
            .most = most_weight(brush.mode),
            .step = 0.05F,
            .width = width,
            .tip = words.value_meaning,
            .why_not = desk.why_not_edit()},
           value);
    between_sliders();
    percent_slider({.name = "paint.size",
                    .label = "Size",
                    .least = Brush::smallest,
                    .most = Brush::largest,
                    .width = width,
                    .tip = "The brush's size ( [ and ] )",
                    .why_not = desk.why_not_edit()},
                   brush.size);
}

void strength_and_reach(Desk& desk) {
    BrushExtras& extras = desk.state.brush.extras;
    percent_slider({.name = "paint.strength",
                    .label = "Strength",
                    .least = 0.05F,
                    .width = half_of_line(),
                    .tip = "How far one stroke goes toward its result, as the opacity of paint does",
                    .why_not = desk.why_not_edit()},
                   extras.strength);
    between_sliders();
    const std::array<std::string, 2> reaches{"Surface", "Volume"};
    if (const auto reach =
            segments({.name = "paint.reach",
                      .options = reaches,
                      .chosen = extras.shape.through ? 1 : 0,
                      .tip = "Surface follows the skin, and never jumps to the next finger. Volume paints "
                             "all within the brush, through gaps and layers of clothing.",
                      .why_not = desk.why_not_edit()})) {
        extras.shape.through = reach == 1U;
    }
}

/// A section through a dab, from rim to rim.
void draw_falloff(Rect rect, Falloff falloff, ImU32 ink) {
    constexpr std::size_t pieces = 24;
    std::vector<ImVec2> curve{{rect.min.x, rect.max.y}};
    for (std::size_t piece = 0; piece <= pieces; ++piece) {
        const float across = static_cast<float>(piece) / pieces;
        const float strength = fade(falloff, std::min(std::abs(2 * across - 1), 0.999F));
        if (strength > 0.5F || (piece > 0 && piece < pieces)) {
            curve.emplace_back(std::lerp(rect.min.x, rect.max.x, across),
                               std::lerp(rect.max.y, rect.min.y, strength));
        }
    }
    curve.push_back(rect.max);
    ImGui::GetWindowDrawList()->AddPolyline(curve.data(), static_cast<int>(curve.size()), ink, 0,
                                            1.5F * ui().scale);
}

void falloff_row(Desk& desk) {
    Falloff& chosen = desk.state.brush.extras.shape.falloff;
    const bool open = desk.why_not_edit().empty();
    const Rect caption = claim(px(tool_units), px(metric::control));
    draw_text(caption, "Falloff", {Font::small, open ? colour::muted : colour::disabled});
    draw_text(caption, falloff_words[static_cast<std::size_t>(chosen)].first,
              {Font::label, open ? colour::text : colour::disabled}, Align::right);
    ImGui::SameLine();
    Rect row = tray(px(metric::control));
    const float width = row.width() / all_falloffs.size();
    for (const Falloff falloff : all_falloffs) {
        const auto& [title, meaning] = falloff_words[static_cast<std::size_t>(falloff)];
        ImU32 ink = 0;
        const Touch touch = cell({.name = fmt::format("paint.falloff.{}", title),
                                  .on = falloff == chosen,
                                  .tip = fmt::format("{}. {}.", title, meaning),
                                  .why_not = desk.why_not_edit()},
                                 row.cut_left(width), ink);
        draw_falloff(touch.rect.inset(px(7), px(9)), falloff, ink);
        chosen = touch.clicked ? falloff : chosen;
    }
}

void switches(Desk& desk) {
    bool& mirror = desk.state.brush.extras.mirror;
    const std::string_view why_not = desk.why_not_edit();
    if (tick_box({.name = "paint.mirror",
                  .label = "Mirror strokes",
                  .width = half_of_line(),
                  .height_units = 24,
                  .on = mirror,
                  .tip = "Paint the joint's twin on the other side at the same time (M)",
                  .why_not = !why_not.empty() || mirror || desk.body().symmetry.found
                                 ? why_not
                                 : "This model is not symmetric."})) {
        mirror = !mirror;
    }
    between_sliders();
    const bool normalize = desk.bench().rules().normalize;
    if (tick_box(
            {.name = "paint.normalize",
             .label = "Auto-normalise",
             .height_units = 24,
             .on = normalize,
             .tip = "Keep each sum at 1: the other unlocked joints make up for what you add or take away",
             .why_not = why_not})) {
        desk.send(action::AutoNormalize{!normalize});
    }
}

void sample_and_flood(Desk& desk) {
    const float width = share_of_line(2);
    if (tool_button(desk, {.name = "sample",
                           .label = "Sample",
                           .icon = icon::sample,
                           .width = width,
                           .on = in_use(desk, Implement::sample),
                           .tip = "Click the skin to take the joint's weight there into the brush (E)"})) {
        toggle(desk, Implement::sample);
    }
    ImGui::SameLine();
    flood_button(desk, width);
}

/// Whether the brush does anything that the folded panel would not show.
bool beyond_plain(const Desk& desk) {
    const Brush& brush = desk.state.brush;
    return brush.extras != BrushExtras{} || std::ranges::count(plain_modes, brush.mode) == 0 ||
           !desk.bench().rules().normalize || !desk.bench().locks().empty() ||
           desk.state.in_hand == Implement::sample;
}

/// Folding puts back what it hides, so that no setting is at work out of sight.
void fold(Desk& desk) {
    ScreenState& state = desk.state;
    state.tools.unfolded = false;
    state.brush.extras = {};
    if (std::ranges::count(plain_modes, state.brush.mode) == 0) {
        state.brush.mode = PaintMode::add;
    }
    if (state.in_hand == Implement::sample) {
        state.in_hand.reset();
    }
    if (!desk.bench().rules().normalize) {
        desk.send(action::AutoNormalize{true});
    }
    if (!desk.bench().locks().empty()) {
        desk.send(action::Lock{.on = false});
    }
}

void fold_button(Desk& desk, bool unfolded) {
    if (button({.name = "paint.more",
                .icon = icon::more,
                .look = Look::quiet,
                .on = unfolded,
                .tip = unfolded ? "Back to the plain brush, with no mirroring or locks"
                                : "More brush settings: strength, falloff, mirroring and locks",
                .why_not = desk.why_not_edit()})) {
        desk.state.tools.unfolded = !unfolded;
        if (unfolded) {
            fold(desk);
        }
    }
}

} // namespace

void painted_joint_picker(Desk& desk, float width) {
    if (const auto joint = joint_picker(desk.body().skeleton, desk.state.painted_joint,
                                        {.name = "paint.joint",
                                         .width = width,
                                         .tip = "The joint whose weights are shown and painted",
                                         .why_not = desk.why_not_edit()})) {
        desk.state.painted_joint = *joint;
        desk.state.view = View::weights;
    }
}

void flood_button(Desk& desk, float width) {
    const Paint paint = paint_of(desk.state, desk.state.brush.mode);
    const std::string locked = paints_one_joint(paint.mode) ? why_not_change(desk, paint.joint) : "";
    const std::string_view unselected =
        offers(desk, Tool::select) ? why_not_on_selection(desk) : "This lesson has no selection to flood.";
    if (tool_button(
            desk,
            {.name = "flood",
             .label = "Flood",
             .icon = icon::flood,
             .width = width,
             .tip = "Paint the whole selection at once, with the brush's joint, mode, weight and strength",
             .why_not = unselected.empty() ? locked : unselected})) {
        desk.send(action::Flood{paint});
    }
}

void paint_rows(Desk& desk) {
    const bool unfolded = desk.shows_every_setting() || desk.state.tools.unfolded || beyond_plain(desk);
    if (tool_button(
            desk,
            {.name = "paint",
             .label = title_of(Tool::paint),
             .icon = icon::brush,
             .on = in_use(desk, Implement::paint),
             .tip = "Pick up or put down the brush (B). It changes the weight of the joint beside it."})) {
        toggle(desk, Implement::paint);
    }
    ImGui::SameLine();
    painted_joint_picker(desk, room() - px(metric::control) - px(2));
    ImGui::SameLine(0, px(2));
    if (desk.shows_every_setting()) {
        lock_button(desk, desk.state.painted_joint, "paint.lock", metric::control);
    } else {
        fold_button(desk, unfolded);
    }
    if (!unfolded) {
        mode_grid(desk, plain_modes, plain_modes.size());
        value_and_size(desk);
        return;
    }
    mode_grid(desk, all_paint_modes, all_paint_modes.size() / 2);
    value_and_size(desk);
    strength_and_reach(desk);
    falloff_row(desk);
    switches(desk);
    sample_and_flood(desk);
    lock_rows(desk);
    if (!desk.shows_every_setting()) {
        row_divider();
    }
}

} // namespace weightroom
