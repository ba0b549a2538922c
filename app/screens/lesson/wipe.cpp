#include "app/screens/lesson/wipe.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/viewport_notes.h"
#include "engine/text.h"

namespace weightroom {
namespace {

constexpr float measure_units = 150;
constexpr float knob_units = 16;

/// In the top corner on that side.
void draw_measure(Rect picture, Align side, std::string_view title, const std::optional<Measure>& measure) {
    Rect box = picture.inset(px(10), px(10)).cut_top(px(measure ? 70 : 34));
    box = side == Align::left ? box.cut_left(px(measure ? measure_units : 80))
                              : box.cut_right(px(measure ? measure_units : 80));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill, px(8));
    box = box.inset(px(11), px(7));
    draw_text(box.cut_top(px(20)), title, {Font::strong}, side);
    if (measure) {
        const TextStyle style{Font::small, colour::prose};
        draw_text(box.cut_top(px(18)), counted(measure->faulty_vertices, "faulty vertex", "faulty vertices"),
                  style, side);
        draw_text(box.cut_top(px(18)), fmt::format("Peak strain {:.1f}", measure->peak_strain), style, side);
    }
}

/// Where the pictures meet: short of the edges, so that the knob can still be taken.
float wipe_x(Rect picture, float share) {
    const float margin = px(knob_units + 1);
    return std::round(
        std::clamp(picture.min.x + picture.width() * share, picture.min.x + margin, picture.max.x - margin));
}

void draw_wipe(Rect picture, float& share) {
    const float x = wipe_x(picture, share);
    const float radius = px(knob_units);
    const Rect strip{{x - radius - 1, picture.min.y}, {x + radius + 1, picture.max.y}};
    const Panel panel("wipe", strip, {0, 0}, false);
    const Touch touch = touch_area("wipe", strip.size());
    if (touch.held) {
        share = std::clamp((ImGui::GetMousePos().x - picture.min.x) / picture.width(), 0.0F, 1.0F);
    }
    if (touch.held || touch.hovered) {
        ui().cursor = Cursor::sideways;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 knob{x, picture.max.y - 3 * radius};
    // The line starts under the measures, so that it never strikes them through.
    const bool beside_measures = std::min(x - picture.min.x, picture.max.x - x) < px(measure_units + 12);
    list.AddRectFilled({x - px(1), picture.min.y + (beside_measures ? px(80) : 0)},
                       {x + px(1), picture.max.y}, colour::text);
    list.AddCircleFilled(knob, radius, touch.hovered || touch.held ? colour::accent_hovered : colour::text);
    draw_text(Rect{knob, knob}.inset(-radius, -radius), icon::wipe, {Font::body, colour::on_accent},
              Align::centre);
}

} // namespace

std::string_view Wipe::why_not() const {
    return desk_.attempt().record().before && desk_.bench().edits_done() > 0
               ? ""
               : "There is something to compare once you have a screenshot and an edit.";
}

void Wipe::draw(Rect picture, const Shading& /*shading*/, const Framing& framing, bool moving) {
    const Record& record = desk_.attempt().record();
    const Framing bare{
        framing.camera, framing.size, {.wireframe = framing.overlays.wireframe, .scale = ui().scale}};
    desk_.show(before_, desk_.weights_in(ShotRole::before));
    desk_.show(after_, desk_.weights_in(ShotRole::after));
    before_.draw(bare, moving);
    after_.draw(bare, moving);

    Rect right = picture;
    const Rect left = right.cut_left(wipe_x(picture, desk_.wipe) - picture.min.x);
    // The measures were taken in the pictures' pose, and say nothing of any other.
    const auto measure = [&](const std::optional<Shot>& shot) {
        return shot && shot->pose == desk_.pose() ? std::optional(shot->measure) : std::nullopt;
    };
    ImGui::PushClipRect(left.min, left.max, true);
    draw_canvas(before_.texture(), picture);
    ImGui::PopClipRect();
    ImGui::PushClipRect(right.min, right.max, true);
    draw_canvas(after_.texture(), picture);
    ImGui::PopClipRect();
    draw_measure(picture, Align::left, "Before", measure(record.before));
    draw_measure(picture, Align::right, record.after ? "After" : "Now", measure(record.after));
    draw_wipe(picture, desk_.wipe);
}

} // namespace weightroom
