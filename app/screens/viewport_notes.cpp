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

/// Where the skin that is `radius` from `centre`, in the bind pose, crosses one triangle of the posed skin.
std::optional<std::array<Vec3, 2>> crossing(const Triangle& triangle, std::span<const Vec3> bound,
                                            std::span<const Vec3> posed, Vec3 centre, float radius) {
    std::array<Vec3, 2> ends;
    std::size_t found = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const VertexId from = triangle[corner];
        const VertexId to = triangle[(corner + 1) % 3];
        const float near = distance(bound[from], centre) - radius;
        const float far = distance(bound[to], centre) - radius;
        if ((near < 0) != (far < 0)) {
            ends[found++] = lerp(posed[from], posed[to], near / (near - far));
        }
    }
    return found == 2 ? std::optional(ends) : std::nullopt;
}

} // namespace

Rect draw_tag(ImVec2 anchor, ImVec2 pivot, std::string_view text, TextStyle style) {
    const ImVec2 size{std::ceil(text_width(text, style.font)) + px(18), px(24)};
    const ImVec2 corner{std::round(anchor.x - size.x * pivot.x), std::round(anchor.y - size.y * pivot.y)};
    const Rect box{corner, corner + size};
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill, px(metric::rounding));
    draw_text(box, text, style, Align::centre);
    return box;
}

void draw_legend(Rect picture, const Legend& legend) {
    const float width = std::max(px(200), px(20) * static_cast<float>(legend.labels.size()));
    Rect box =
        picture.inset(px(10), px(10)).cut_left(width).cut_bottom(px(legend.shows_unweighted ? 84 : 64));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill, px(8));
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

void draw_brush_ring(const Desk& desk, const Figure& figure, const PictureFrame& frame, const Hit& place) {
    const Body& body = desk.body();
    const Vec3 centre = place.on(body.mesh.positions);
    const float radius = brush_radius(desk);
    const Selection covered = stroke_coverage(body.surface, std::span(&centre, 1), radius);
    const Vec3 eye = camera_frame(frame.camera).origin;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    bool drawn = false;
    for (const Triangle& triangle : figure.triangles) {
        const auto is_covered = [&](VertexId vertex) {
            return covered.strength(body.surface.point_of[vertex]) > 0;
        };
        if (std::ranges::none_of(triangle, is_covered) ||
            dot(figure.normals[triangle[0]], eye - figure.positions[triangle[0]]) < 0) {
            continue;
        }
        for (const float share : {0.5F, 1.0F}) {
            const auto ends =
                crossing(triangle, body.mesh.positions, figure.positions, centre, share * radius);
            const auto from = ends ? frame.pixel_of((*ends)[0]) : std::nullopt;
            const auto to = ends ? frame.pixel_of((*ends)[1]) : std::nullopt;
            if (from && to) {
                list.AddLine(*from + ImVec2(1, 1), *to + ImVec2(1, 1), faded(colour::bar, 0.6F * share),
                             px(2) * share);
                list.AddLine(*from, *to, faded(IM_COL32_WHITE, share), px(2) * share);
                drawn = true;
            }
        }
    }
    if (!drawn) { // The brush is smaller than the triangle that it is on.
        list.AddCircle(ImGui::GetMousePos(),
                       pixels_across(frame.camera, place.on(figure.positions), radius, frame.rect.height()),
                       IM_COL32_WHITE, 0, px(1));
    }
}

void draw_marker(ImVec2 at) {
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
    return button({.name = cancel_name, .label = "Cancel", .width = cancel.width()});
}

void draw_progress(Desk& desk, Rect picture) {
    const ActionQueue& queue = desk.queue();
    if (queue.empty() || queue.job().seconds() < unnoticed_wait) {
        return;
    }
    const Rect box = picture.inset(picture.width() / 2 - px(170), px(10)).cut_top(px(progress_box_units));
    if (progress_box("cancel", box, desk.doing(queue.front()), queue.job().share())) {
        desk.cancel();
    }
}

} // namespace weightroom
