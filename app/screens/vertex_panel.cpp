#include "app/screens/vertex_panel.h"

#include <fmt/core.h>

#include <algorithm>

namespace weightroom {
namespace {

constexpr float influence_units = 19;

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
