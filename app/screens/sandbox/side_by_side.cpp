#include "app/screens/sandbox/side_by_side.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/viewport_notes.h"
#include "engine/diagnose/compare.h"

namespace weightroom {
namespace {

using Source = Contender::Source;

constexpr float label_strip_units = 44;
constexpr float difference_units = 30;

/// A side's heading and picture.
Rect half_of(Rect picture, std::size_t side) {
    picture.cut_bottom(px(difference_units));
    const float width = std::floor((picture.width() - px(2)) / 2);
    return side == 0 ? picture.cut_left(width) : picture.cut_right(width);
}

Rect pane_of(Rect picture, std::size_t side) {
    Rect half = half_of(picture, side);
    half.cut_top(px(label_strip_units));
    return half;
}

std::string label_of(const Contender& contender) {
    return std::string(contender.source == Source::present ? "Present weights"
                       : contender.source == Source::file  ? "The file's weights"
                                                           : title_of(contender.method));
}

/// A pair that is likely to differ.
std::array<Contender, 2> suitable_sides(const SandboxDesk& desk) {
    const BindMethod chosen = desk.options.method;
    const bool quick_to_try = chosen != BindMethod::empty && chosen != BindMethod::external;
    const Contender method{Source::bind, quick_to_try ? chosen : BindMethod::automatic};
    const Contender other{Source::bind,
                          method.method == BindMethod::heat ? BindMethod::automatic : BindMethod::heat};
    if (desk.bench().edits_done() == 0) {
        return desk.sandbox().came_with_weights() ? std::array{Contender{Source::file}, method}
                                                  : std::array{method, other};
    }
    return desk.sandbox().came_with_weights() ? std::array{Contender{Source::file}, Contender{}}
                                              : std::array{Contender{}, other};
}

} // namespace

void SideBySide::start() {
    if (!desk_.options.sides_chosen) {
        desk_.options.sides = suitable_sides(desk_);
    }
    start_comparing(desk_);
    shown_ = {};
}

std::optional<CompareView::Pane> SideBySide::pane_at(Rect picture, ImVec2 pointer) const {
    const std::size_t side = pointer.x < picture.centre().x ? 0 : 1;
    return shown_[side] ? std::optional(Pane{&stages_[side].figure(), pane_of(picture, side)}) : std::nullopt;
}

float SideBySide::aspect_in(Rect picture) const {
    return pixels_of(pane_of(picture, 0)).aspect();
}

SideBySide::SharedWeights SideBySide::weights_on(std::size_t side) const {
    const auto bind = desk_.bind_for(desk_.options.sides[side]);
    if (!bind) {
        return desk_.weights();
    }
    const Trial* trial = desk_.trials.find(*bind, desk_.bench());
    return trial != nullptr ? trial->weights : nullptr;
}

void SideBySide::draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) {
    if (!desk_.sandbox().came_with_weights() &&
        std::ranges::count(desk_.options.sides, Contender{Source::file}) > 0) {
        desk_.options.sides = suitable_sides(desk_);
    }
    const std::array weights{weights_on(0), weights_on(1)};
    for (std::size_t side = 0; side < weights.size(); ++side) {
        const Rect pane = pane_of(picture, side);
        if (weights[side]) {
            Framing half = framing;
            half.size = pixels_of(pane);
            desk_.show(stages_[side], weights[side], shading);
            stages_[side].draw(half, moving);
            draw_canvas(stages_[side].texture(), pane);
        } else {
            draw_waiting(side, pane);
        }
        draw_heading(side, half_of(picture, side).cut_top(px(label_strip_units)), weights[side] != nullptr);
    }
    if (weights[0] && !stages_[0].colouring().bare()) {
        draw_legend(pane_of(picture, 0), stages_[0].colouring().legend);
    }
    draw_difference(picture.cut_bottom(px(difference_units)), weights);
}

void SideBySide::draw_heading(std::size_t side, Rect rect, bool ready) {
    const std::string name = side == 0 ? "compare.left" : "compare.right";
    const std::string keep_name = name + ".keep";
    rule_above(rect);
    const Panel panel(name.c_str(), rect, {px(8), px(7)}, false);
    Contender& contender = desk_.options.sides[side];
    const auto bind = desk_.bind_for(contender);
    std::vector<Contender> offered = all_contenders();
    if (!desk_.sandbox().came_with_weights()) {
        std::erase(offered, Contender{Source::file});
    }
    std::vector<std::string> labels(offered.size());
    std::ranges::transform(offered, labels.begin(), label_of);
    const auto chosen = static_cast<std::size_t>(std::ranges::find(offered, contender) - offered.begin());
    const Button keep{.name = keep_name,
                      .label = "Keep",
                      .icon = icon::check,
                      .tip = bind ? "Make these the weights, as one undo step" : "Stay with these weights",
                      .why_not = ready ? "" : "These weights have not been worked out."};
    if (const auto picked =
            dropdown({.name = name,
                      .options = labels,
                      .chosen = std::min(chosen, labels.size() - 1),
                      .width = room() - width_of(keep) - px(metric::gap),
                      .tip = "The weights on this side. A method takes its settings from the Bind page."})) {
        contender = offered[*picked];
        desk_.options.sides_chosen = true;
    }
    ImGui::SameLine();
    if (!button(keep)) {
        return;
    }
    if (bind) {
        desk_.options.method = bind->method.value_or(desk_.options.method);
        desk_.send(*bind);
    } else {
        desk_.state.comparing = false;
    }
}

void SideBySide::draw_waiting(std::size_t side, Rect rect) {
    const std::string name = side == 0 ? "compare.left" : "compare.right";
    const action::Bind bind = desk_.bind_for(desk_.options.sides[side]).value();
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::card);
    if (const Trial* failed = desk_.trials.find(bind, desk_.bench())) {
        const Panel panel((name + ".trouble").c_str(), rect, {px(metric::padding), px(metric::padding)});
        icon_paragraph(icon::alert, colour::warning, failed->trouble);
        space(4);
        if (button({.name = name + ".again",
                    .label = "Try again",
                    .icon = icon::again,
                    .width = room(),
                    .tip = "Run this bind again"})) {
            desk_.trials.forget(bind);
        }
        return;
    }
    const auto share = desk_.trials.share_of(bind, desk_.bench());
    const Rect box = rect.inset(px(12), std::floor((rect.height() - px(progress_box_units)) / 2));
    if (progress_box(name + ".cancel", box, share ? "Binding…" : "Waiting…", share.value_or(0))) {
        desk_.trials.cancel(bind, desk_.bench());
    }
}

void SideBySide::draw_difference(Rect strip, const std::array<SharedWeights, 2>& weights) {
    const bool both = weights[0] && weights[1];
    if (std::exchange(shown_, weights) != weights && both) {
        mean_l1_ = compare_weights(desk_.body().mesh, *weights[0], *weights[1]).mean_l1;
    }
    const Panel panel("difference", strip, {px(14), 0}, false);
    Rect row = claim(0, strip.height());
    tooltip(
        "At each vertex, the differences in weight are added up over all joints. This is their mean, by "
        "area.");
    const std::string figure = both ? fmt::format("Mean L1 {:.3f}", mean_l1_) : "Mean L1 …";
    draw_text(row.cut_left(text_width(figure, Font::strong) + px(12)), figure, {Font::strong});
    draw_text(row, "0 is the same weights, and 2 is nothing in common", {Font::small, colour::muted},
              Align::right);
}

} // namespace weightroom
