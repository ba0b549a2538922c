#include "app/screens/vertex_panel.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/pose_bar.h"
#include "app/screens/tools/rows.h"
#include "app/screens/weight_cell.h"

namespace weightroom {
namespace {

constexpr float title_units = 36;
constexpr float influence_row_units = 24;
constexpr float foot_units = 40;
constexpr float padding_units = 11;
constexpr std::size_t most_rows = 5; ///< The rest scroll.

const Influences& inspected_row(const Desk& desk) {
    return (*desk.weights())[*desk.inspection.vertex];
}

std::string_view why_not_change(const Desk& desk) {
    if (!desk.why_not_edit().empty()) {
        return desk.why_not_edit();
    }
    return std::ranges::count(desk.tools(), action::SetWeight::tool) > 0
               ? ""
               : "This lesson is done without setting weights by hand.";
}

void title_row(Desk& desk) {
    const Influences& row = inspected_row(desk);
    const bool sound = std::abs(weight_sum(row) - 1) <= sum_tolerance;
    const Rect title = claim(room() - px(influence_row_units + 4), px(influence_row_units));
    const std::string sum = row.empty() ? unweighted_label : fmt::format("Sum {:.3f}", weight_sum(row));
    draw_text(title, fmt::format("Vertex {}", *desk.inspection.vertex), {Font::strong});
    draw_text(title, sound ? sum : fmt::format("{}  {}", icon::alert, sum),
              {Font::small, sound ? colour::muted : colour::warning}, Align::right);
    ImGui::SameLine(0, px(4));
    if (button({.name = "vertex.close",
                .icon = icon::close,
                .look = Look::quiet,
                .height_units = influence_row_units,
                .tip = "Close the table (Esc)"})) {
        desk.marker.reset();
    }
}

void influence_row(Desk& desk, std::size_t index, const std::string& label) {
    const JointId joint = desk.inspection.rows[index];
    const std::string name = "influence." + label;
    const bool locked = desk.bench().locks().contains(joint);
    const bool pulls = weight_of(inspected_row(desk), joint) > 0;
    const std::string_view why_not =
        locked ? "This joint is locked. Unlock it to change its weight." : why_not_change(desk);
    const Rect key = claim(px(22), px(influence_row_units));
    draw_row_key({key.min.x + px(9), key.centre().y}, index);
    ImGui::SameLine(0, 0);
    weight_cell(desk, {.name = name,
                       .label = label,
                       .joint = joint,
                       .size = {room() - 2 * px(influence_row_units) - px(2), px(influence_row_units)},
                       .why_not = why_not});
    ImGui::SameLine(0, px(2));
    lock_button(desk, joint, name + ".lock", influence_row_units);
    ImGui::SameLine(0, 0);
    const bool removed = button({.name = name + ".remove",
                                 .icon = icon::minus,
                                 .look = Look::quiet,
                                 .height_units = influence_row_units,
                                 .tip = "Take this joint off the vertex",
                                 .why_not = pulls ? why_not : ""});
    if (ImGui::IsWindowHovered() && Rect{key.min, ImGui::GetItemRectMax()}.contains(ImGui::GetMousePos())) {
        desk.inspection.pointed_at = joint;
    }
    if (removed && pulls) {
        desk.send(action::SetWeight{{*desk.inspection.vertex}, joint, 0});
    }
    if (removed) {
        desk.inspection.leaving = joint;
    }
    space(-metric::gap);
}

/// Nearest bone first, since that is nearly always the one that is wanted.
std::vector<JointId> joints_to_add(const Desk& desk) {
    const Skeleton& skeleton = desk.body().skeleton;
    const Vec3 place = desk.body().mesh.positions[*desk.inspection.vertex];
    std::vector<JointId> joints;
    for (JointId joint = 0; joint < skeleton.size(); ++joint) {
        if (skeleton[joint].deforms && !desk.bench().locks().contains(joint) &&
            std::ranges::count(desk.inspection.rows, joint) == 0) {
            joints.push_back(joint);
        }
    }
    std::ranges::stable_sort(
        joints, {}, [&](JointId joint) { return distance(place, nearest_on_bones(skeleton[joint], place)); });
    return joints;
}

void add_row(Desk& desk, const std::vector<std::string>& labels) {
    const std::vector<JointId> joints = joints_to_add(desk);
    std::vector<std::string> names(joints.size());
    std::ranges::transform(joints, names.begin(), [&](JointId joint) { return labels[joint]; });
    draw_text(claim(px(78), px(metric::control)), "Add a joint", {Font::small, colour::muted});
    ImGui::SameLine(0, 0);
    if (const auto picked = dropdown(
            {.name = "influence.add",
             .options = names,
             .tip = "Nearest first. Then type or drag its weight.",
             .why_not = joints.empty() ? "There is no other unlocked joint." : why_not_change(desk)})) {
        desk.inspection.rows.push_back(joints[*picked]);
        desk.inspection.typing = {.joint = joints[*picked]};
    }
}

} // namespace

ImU32 row_colour(std::size_t row) {
    constexpr std::array<std::uint32_t, 6> colours{0xFFB02E, 0x56B4E9, 0xFFFFFF,
                                                   0xE58FC0, 0x3DD6A3, 0xF0E442};
    return packed(hex_colour(colours[row % colours.size()]));
}

void draw_row_key(ImVec2 centre, std::size_t row) {
    const OnPicture dark; // In a table too: the dots are pale in every theme, and need a dark number.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, px(9), colour::bar);
    list.AddCircleFilled(centre, px(8), row_colour(row));
    draw_text(Rect{centre, centre}.inset(-px(12), -px(12)), std::to_string(row + 1),
              {Font::label, colour::on_accent}, Align::centre);
}

bool inspect_marker(Desk& desk) {
    Inspection& table = desk.inspection;
    const auto vertex = desk.marker && desk.why_not_view(View::weights).empty()
                            ? std::optional(desk.marker->nearest_vertex())
                            : std::nullopt;
    if (vertex != table.vertex) {
        if (table.drag) {
            desk.release_weights(std::nullopt);
        }
        table = {.vertex = vertex};
    }
    if (!vertex) {
        return false;
    }
    Influences row = inspected_row(desk);
    if (table.leaving && desk.queue().empty()) { // A joint that could not be taken off keeps its place.
        std::erase_if(table.rows,
                      [&](JointId joint) { return joint == table.leaving && weight_of(row, joint) == 0; });
        table.leaving.reset();
    }
    std::ranges::stable_sort(row, std::greater{}, &Influence::weight);
    for (const Influence& influence : row) {
        if (std::ranges::count(table.rows, influence.joint) == 0) {
            table.rows.push_back(influence.joint);
        }
    }
    table.pointed_at = table.drag ? std::optional(table.drag->joint) : std::nullopt;
    return true;
}

float vertex_weights_height(const Desk& desk) {
    return px(title_units) + px(foot_units) +
           px(influence_row_units) * static_cast<float>(std::min(desk.inspection.rows.size(), most_rows));
}

void draw_vertex_weights(Desk& desk, Rect rect) {
    const std::vector<std::string> labels = joint_labels(desk.body().skeleton);
    {
        const Panel panel("vertex", rect.cut_top(px(title_units)), {px(padding_units), px(8)}, false);
        title_row(desk);
    }
    const Rect foot = rect.cut_bottom(px(foot_units));
    {
        const Panel panel("influences", rect, {px(padding_units), 0},
                          desk.inspection.rows.size() > most_rows);
        for (std::size_t index = 0; index < desk.inspection.rows.size(); ++index) {
            influence_row(desk, index, labels[desk.inspection.rows[index]]);
        }
    }
    const Panel panel("add influence", foot, {px(padding_units), px(4)}, false);
    add_row(desk, labels);
}

} // namespace weightroom
