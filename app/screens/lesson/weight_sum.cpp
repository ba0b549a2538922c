#include "app/screens/lesson/weight_sum.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/edit_preview.h"
#include "app/screens/vertex_panel.h"
#include "app/screens/viewport_notes.h"

namespace weightroom {
namespace {

/// Coarse enough that a hand lands on a half, a quarter or nothing.
constexpr float weight_step = 0.05F;
constexpr float term_units = 19;

/// One line of the sum.
struct Term {
    std::string factor;
    Vec3 place;
    ImU32 ink = colour::text;
};

/// Never "-0.00".
std::string number_text(float value) {
    return fmt::format("{:.2f}", std::abs(value) < 0.005F ? 0 : value);
}

void draw_term(std::string_view sign, const Term& term) {
    Rect row = claim(0, px(term_units));
    draw_text(row.cut_left(px(16)), sign, {Font::body, colour::muted});
    for (const float value : {term.place.z, term.place.y, term.place.x}) {
        draw_text(row.cut_right(px(48)), number_text(value), {Font::body, term.ink}, Align::right);
    }
    draw_text(row, term.factor, {Font::strong, term.ink});
    space(-4);
}

void draw_column_names() {
    Rect row = claim(0, px(16));
    for (const char* name : {"z", "y", "x"}) {
        draw_text(row.cut_right(px(48)), name, {Font::small, colour::muted}, Align::right);
    }
    draw_text(row, "Weight × place", {Font::small, colour::muted});
    space(-4);
}

/// Beside a place, on the side that is away from another.
void draw_label(ImVec2 at, ImVec2 away_from, std::string_view text, ImU32 ink) {
    const bool left = at.x < away_from.x;
    draw_tag(at + ImVec2(px(left ? -14 : 14), 0), {left ? 1.0F : 0.0F, 0.5F}, text, {Font::label, ink});
}

} // namespace

WeightSum::WeightSum(LessonDesk& desk, VertexId vertex) : desk_(desk), vertex_(vertex) {
    const JointId joint = desk.attempt().movements().front().joint;
    if (const auto parent = desk.body().skeleton[joint].parent) {
        joints_.push_back(*parent);
    }
    joints_.push_back(joint);
}

void WeightSum::draw_sliders() {
    section_label(fmt::format("Weights of vertex {}", vertex_));
    for (std::size_t index = 0; index < joints_.size(); ++index) {
        const JointId joint = joints_[index];
        const std::string& name = desk_.body().skeleton[joint].name;
        draw_row_key(claim(px(20), px(metric::control)).centre(), index);
        ImGui::SameLine();
        float weight = weight_of(row(), joint);
        const Touch touch = slider({.name = "weight." + name,
                                    .label = name,
                                    .value_text = number_text(weight),
                                    .step = weight_step,
                                    .tip = "How strongly this joint pulls the marked vertex",
                                    .why_not = desk_.why_not_edit()},
                                   weight);
        if (touch.held && (!held_ || held_->weight != weight)) {
            held_ = action::SetWeight{{vertex_}, joint, weight};
            hold_edit(desk_, *held_);
        }
        if (touch.released && held_) {
            desk_.release_weights(*std::exchange(held_, std::nullopt));
        }
    }
}

void WeightSum::draw_terms() const {
    const std::vector<Affine> matrices = skinning_matrices(desk_.body().skeleton, desk_.pose());
    const Vec3 rest = desk_.body().mesh.positions[vertex_];
    std::vector<JointId> joints = joints_;
    for (const Influence& influence : row()) {
        if (std::ranges::count(joints, influence.joint) == 0) {
            joints.push_back(influence.joint);
        }
    }
    space(2);
    const OnPicture dark; // The terms are in the pale colours that they have on the picture.
    const Card card(colour::card, 10);
    draw_column_names();
    Vec3 sum;
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const float weight = weight_of(row(), joints[index]);
        const Vec3 alone = transform_point(matrices[joints[index]], rest);
        draw_term(index == 0 ? "" : "+", {number_text(weight) + " ×", alone, row_colour(index)});
        sum += alone * weight;
    }
    space(3);
    rule_above(claim(0, 1));
    space(-3);
    const float total = weight_sum(row());
    const bool divides = desk_.skinning().use == WeightUse::normalized;
    draw_term("=", {divides ? "" : "Vertex", sum, divides ? colour::muted : colour::text});
    if (divides) {
        draw_term("", {total > 0 ? "÷ " + number_text(total) : "At rest", total > 0 ? sum / total : rest});
    }
    space(4);
    const bool sound = std::abs(total - 1) <= sum_tolerance;
    draw_text(claim(0, px(16)), "The weights total " + number_text(total),
              {Font::label, sound ? colour::muted : colour::warning});
}

void WeightSum::draw_over(const PictureFrame& frame, const Figure& figure) const {
    const auto vertex = frame.pixel_of(figure.positions[vertex_]);
    if (!vertex) {
        return;
    }
    const Vec3 rest = desk_.body().mesh.positions[vertex_];
    std::vector<ImVec2> ends;
    ends.reserve(joints_.size());
    for (const JointId joint : joints_) {
        ends.push_back(frame.pixel_of(transform_point(figure.matrices[joint], rest)).value_or(*vertex));
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool apart = length(ends.front() - ends.back()) > px(20);
    for (std::size_t index = 0; apart && index < ends.size(); ++index) {
        const float width = ui().scale * (1 + 3 * weight_of(row(), joints_[index]));
        list.AddLine(*vertex, ends[index], faded(colour::bar, 0.7F), width + px(2));
        list.AddLine(*vertex, ends[index], row_colour(index), width);
    }
    draw_marker(*vertex);
    for (std::size_t index = 0; apart && index < ends.size(); ++index) {
        draw_row_key(ends[index], index);
        draw_label(ends[index], ends[ends.size() - 1 - index],
                   desk_.body().skeleton[joints_[index]].name + " alone", row_colour(index));
    }
    const auto origin = frame.pixel_of({});
    if (origin && desk_.skinning().use == WeightUse::raw && std::abs(weight_sum(row()) - 1) > sum_tolerance) {
        list.AddCircleFilled(*origin, px(4), colour::text);
        draw_label(*origin, *origin + ImVec2(1, 0), "Origin (0, 0, 0)", colour::text);
    }
}

} // namespace weightroom
