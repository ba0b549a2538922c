#include "app/screens/viewport_notes.h"

#include <algorithm>

namespace weightroom {
namespace {

void draw_ramp(Rect bar, const ColourRamp& ramp) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::size_t bands = ramp.stepped ? ramp.stops.size() : ramp.stops.size() - 1;
    const float width = bar.width() / static_cast<float>(bands);
    for (std::size_t band = 0; band < bands; ++band) {
        const Rect part = bar.cut_left(width);
        const ImU32 left = packed(ramp.stops[band]);
        const ImU32 right = ramp.stepped ? left : packed(ramp.stops[band + 1]);
        list.AddRectFilledMultiColor(part.min, part.max, left, right, right, left);
    }
}

void draw_ramp_labels(Rect row, const Legend& legend) {
    const std::size_t count = legend.labels.size();
    const float width = row.width() / static_cast<float>(count);
    for (std::size_t index = 0; index < count; ++index) {
        const bool middle = legend.ramp.stepped || (index > 0 && index + 1 < count);
        draw_text(row.cut_left(width), legend.labels[index], {Font::small, colour::prose},
                  middle       ? Align::centre
                  : index == 0 ? Align::left
                               : Align::right);
    }
}

void draw_swatch(Rect& row, Colour colour, std::string_view label, bool striped) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Rect box = row.cut_left(px(12)).inset(0, (row.height() - px(12)) / 2);
    list.AddRectFilled(box.min, box.max, packed(colour), px(2));
    if (striped) {
        list.AddLine(box.min + ImVec2(1, 1), box.max - ImVec2(2, 2), IM_COL32(0, 0, 0, 140), px(2));
    }
    row.cut_left(px(5));
    draw_text(row.cut_left(text_width(label, Font::small) + px(12)), label, {Font::small, colour::prose});
}

} // namespace

Rect draw_tag(ImVec2 anchor, ImVec2 pivot, std::string_view text, TextStyle style) {
    const ImVec2 size{std::ceil(text_width(text, style.font)) + px(18), px(24)};
    const ImVec2 corner{std::round(anchor.x - size.x * pivot.x), std::round(anchor.y - size.y * pivot.y)};
    const Rect box{corner, corner + size};
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill(), px(metric::rounding));
    draw_text(box, text, style, Align::centre);
    return box;
}

void draw_legend(Rect picture, const Legend& legend) {
    const OnPicture dark;
    const float swatches =
        text_width(legend.plain_label, Font::small) + text_width(unweighted_label, Font::small) + px(70);
    const float width = std::max({px(200), px(20) * static_cast<float>(legend.labels.size()),
                                  std::min(swatches, picture.width() - px(20))});
    Rect box =
        picture.inset(px(10), px(10)).cut_left(width).cut_bottom(px(legend.shows_unweighted ? 84 : 64));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill(), px(8));
    box = box.inset(px(10), px(7));
    draw_text(box.cut_top(px(20)), legend.title, {Font::label});
    draw_ramp(box.cut_top(px(13)).inset(0, px(2)), legend.ramp);
    draw_ramp_labels(box.cut_top(px(18)), legend);
    if (!legend.plain_label.empty()) {
        draw_swatch(box, legend.plain, legend.plain_label, false);
    }
    if (legend.shows_unweighted) {
        draw_swatch(box, unweighted_colour, unweighted_label, true);
    }
}

void draw_marker(ImVec2 at) {
    const OnPicture dark;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(at, px(11), faded(colour::bar, 0.5F), 0, px(4));
    list.AddCircle(at, px(11), colour::accent, 0, px(2));
    list.AddCircleFilled(at, px(3), colour::bar);
    list.AddCircleFilled(at, px(2), colour::text);
}

bool progress_box(std::string_view cancel_name, Rect box, std::string_view text, float share) {
    const Panel panel(std::string(cancel_name).c_str(), box, {0, 0}, false);
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colour::bar, px(8));
    box = box.inset(px(12), px(10));
    const Rect cancel = box.cut_right(px(70));
    box.cut_right(px(12));
    draw_text(box.cut_top(px(18)), text, {Font::small});
    progress_bar(box.cut_bottom(px(5)), share);
    ImGui::SetCursorScreenPos(cancel.min);
    return button(
        {.name = cancel_name, .label = "Cancel", .width = cancel.width(), .tip = "Stop, and change nothing"});
}

void draw_progress(Desk& desk, Rect picture) {
    const ActionQueue& queue = desk.queue();
    if (queue.empty() || queue.job().seconds() < unnoticed_wait) {
        return;
    }
    const OnPicture dark;
    const Rect box = picture.inset(picture.width() / 2 - px(170), px(10)).cut_top(px(progress_box_units));
    if (progress_box("cancel", box, desk.doing(queue.front()), queue.job().share())) {
        desk.cancel();
    }
}

} // namespace weightroom
