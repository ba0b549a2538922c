#include "app/screens/lesson/wipe.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/viewport_notes.h"
#include "engine/text.h"
#include "exercises/movements.h"

namespace weightroom {
namespace {

constexpr float measure_units = 170;
constexpr float line_units = 18;
constexpr float knob_units = 16;

/// What is known of a picture. Its measures say nothing of any other pose or runtime, or of a lesson with
/// no weights to mend.
std::vector<std::string> measures_of(const LessonDesk& desk, const std::optional<Shot>& shot) {
    if (!shot || !desk.attempt().lesson().has(Step::fix) || shot->pose != desk.pose() ||
        shot->skinning != desk.skinning()) {
        return {};
    }
    const Measure& measure = shot->measure;
    std::vector<std::string> lines{counted(measure.faulty_vertices, "faulty vertex", "faulty vertices")};
    if (shot->view == View::shaded) {
        lines.push_back(fmt::format("Peak strain {:.1f}", measure.peak_strain));
    }
    if (desk.attempt().movements().size() > 1) {
        lines.push_back(measure.worst ? fmt::format("{}: {}", movement_title(desk.attempt(), *measure.worst),
                                                    vertices_counted(measure.faulty_at_worst))
                                      : "None in any movement");
    }
    return lines;
}

/// In the top corner on that side.
void draw_measure(Rect picture, Align side, std::string_view title, const std::vector<std::string>& lines) {
    float width = px(80);
    for (const std::string& line : lines) {
        width = std::max(width, text_width(line, Font::small) + px(24));
    }
    Rect box = picture.inset(px(10), px(10)).cut_top(px(34 + line_units * static_cast<float>(lines.size())));
    box = side == Align::left ? box.cut_left(width) : box.cut_right(width);
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, note_fill(), px(8));
    box = box.inset(px(11), px(7));
    draw_text(box.cut_top(px(20)), title, {Font::strong}, side);
    for (const std::string& line : lines) {
        draw_text(box.cut_top(px(line_units)), line, {Font::small, colour::prose}, side);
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
    const Touch touch =
        touch_area("wipe", strip.size(), "Drag sideways to see more of either side", {}, Keying::slide);
    share = std::clamp(share + 0.05F * static_cast<float>(touch.nudge), 0.0F, 1.0F);
    if (touch.held) {
        share = std::clamp((ImGui::GetMousePos().x - picture.min.x) / picture.width(), 0.0F, 1.0F);
    }
    if (touch.held || touch.hovered) {
        ui().cursor = Cursor::sideways;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 knob{x, picture.max.y - 3 * radius};
    // The line starts under the measures, and stops above the advice to drag it, so that it strikes neither
    // through.
    const bool beside_measures = std::min(x - picture.min.x, picture.max.x - x) < px(measure_units + 12);
    list.AddRectFilled({x - px(1), picture.min.y + (beside_measures ? px(98) : 0)},
                       {x + px(1), share == LessonDesk::even_wipe ? knob.y : picture.max.y}, colour::text);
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
    const Shading shading{.view = record.before ? record.before->view : View::shaded,
                          .limit = record.limit,
                          .skinning = desk_.skinning()};
    desk_.show_as_in(before_, ShotRole::before, desk_.driven(desk_.pose()), shading);
    desk_.show_as_in(after_, ShotRole::after, desk_.driven(desk_.pose()), shading);
    before_.draw(bare, moving);
    after_.draw(bare, moving);

    const OnPicture dark;
    Rect right = picture;
    const Rect left = right.cut_left(wipe_x(picture, desk_.wipe) - picture.min.x);
    ImGui::PushClipRect(left.min, left.max, true);
    draw_canvas(before_.texture(), picture);
    ImGui::PopClipRect();
    ImGui::PushClipRect(right.min, right.max, true);
    draw_canvas(after_.texture(), picture);
    ImGui::PopClipRect();
    draw_measure(picture, Align::left, "Before", measures_of(desk_, record.before));
    draw_measure(picture, Align::right, record.after ? "After" : "Now", measures_of(desk_, record.after));
    if (!before_.colouring().bare()) {
        draw_legend(picture, before_.colouring().legend);
    }
    if (desk_.wipe == LessonDesk::even_wipe) {
        draw_tag({picture.centre().x, picture.max.y - px(4)}, {0.5F, 1}, "Drag to compare");
    }
    draw_wipe(picture, desk_.wipe);
}

} // namespace weightroom
