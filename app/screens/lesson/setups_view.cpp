#include "app/screens/lesson/setups_view.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/viewport_notes.h"
#include "engine/error.h"
#include "engine/rig/twist.h"
#include "exercises/binding.h"

namespace weightroom {
namespace {

constexpr float heading_units = 28;
constexpr float readings_units = 20;
constexpr std::size_t most_in_a_row = 3;
constexpr float seam_units = 2;
/// A pane may be this much narrower than it is tall before the camera draws back for it.
constexpr float narrowest_aspect = 0.62F;

Rect cell_of(Rect picture, std::size_t index, std::size_t count) {
    const std::size_t rows = count > most_in_a_row ? 2 : 1;
    const std::size_t columns = (count + rows - 1) / rows;
    const std::size_t row = index / columns;
    const ImVec2 pitch{std::floor((picture.width() + px(seam_units)) / static_cast<float>(columns)),
                       std::floor(picture.height() / static_cast<float>(rows))};
    const ImVec2 corner = picture.min + ImVec2(pitch.x * static_cast<float>(index % columns),
                                               pitch.y * static_cast<float>(row));
    return {corner, corner + pitch - ImVec2(px(seam_units), 0)};
}

void draw_twist_joints(const Attempt& attempt, const PictureFrame& frame, const Figure& figure) {
    const Body& body = attempt.body();
    const JointId driver = attempt.movements().front().joint;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const JointId joint : twist_joints_of(body.skeleton, driver)) {
        if (const auto at = frame.pixel_of(figure.skeleton[joint].head); at && frame.rect.contains(*at)) {
            list.AddCircleFilled(*at, px(6), faded(colour::bar, 0.8F));
            list.AddCircleFilled(*at, px(4.5F), colour::warning);
        }
    }
}

} // namespace

SetupsView::SetupsView(LessonDesk& desk, Graphics graphics) : desk_(desk) {
    for (const Setup* setup : setups_of(desk.attempt())) {
        tiles_.emplace_back(*setup, desk, graphics);
    }
}

std::shared_ptr<const Weights> SetupsView::weights_in(const Tile& tile) const {
    return share_weights(tile.setup, *setup_on(desk_.attempt())) ? desk_.weights() : tile.own;
}

void SetupsView::update(bool in_view) {
    pursue_weights(in_view);
    // Nothing counts as seen while a pane is still empty.
    const bool all_shown =
        in_view && std::ranges::all_of(tiles_, [&](const Tile& tile) { return weights_in(tile) != nullptr; });
    if (all_shown != side_by_side(desk_.attempt()) && desk_.queue().empty() && desk_.why_not_pose().empty()) {
        desk_.send_in_flight(
            action::Switch{all_shown ? std::string(all_setups) : setup_on(desk_.attempt())->id});
    }
}

void SetupsView::pursue_weights(bool in_view) {
    if (job_ && job_->ready()) {
        try {
            working_on_->own = std::make_shared<const Weights>(job_->take());
        } catch (const Cancelled&) {
            working_on_->trouble.clear(); // It is begun again when the comparison is.
        } catch (const InputError& error) {
            working_on_->trouble = error.what();
        }
        job_.reset();
    }
    for (Tile& tile : tiles_) {
        if (in_view && !job_ && !weights_in(tile) && tile.trouble.empty()) {
            working_on_ = &tile;
            job_.emplace([attempt = desk_.attempt(), &setup = tile.setup](Task& task) {
                return weights_of(attempt, setup, task);
            });
        }
    }
    if (job_) {
        busy_for(0.1);
    }
}

void SetupsView::start() {
    start_comparing(desk_);
}

void SetupsView::turn_to(const Setup& setup) {
    desk_.state.comparing = false;
    desk_.send(action::Switch{setup.id});
}

void SetupsView::draw_list(bool compares) {
    const Attempt& attempt = desk_.attempt();
    const bool all = compares && desk_.state.comparing;
    const std::string_view why_not = desk_.why_not_pose();
    const bool letters = blinded(attempt);
    section_label("Setups");
    const float width = letters ? share_of_line(static_cast<int>(tiles_.size())) : room();
    for (const Tile& tile : tiles_) {
        if (letters && &tile != &tiles_.front()) {
            ImGui::SameLine();
        }
        if (button(
                {.name = "setup." + tile.setup.id,
                 .label = label_of(attempt, tile.setup),
                 .width = width,
                 .on = !all && &tile.setup == setup_on(attempt),
                 .tip = letters || tile.setup.summary.empty() ? "Look at this one alone" : tile.setup.summary,
                 .why_not = why_not})) {
            turn_to(tile.setup);
        }
    }
    if (compares && button({.name = "setup.all",
                            .label = "Side by side",
                            .icon = icon::compare,
                            .width = room(),
                            .on = all,
                            .tip = tip(),
                            .why_not = why_not})) {
        start();
    }
    if (!all && !letters && !setup_on(attempt)->summary.empty()) {
        space(2);
        section_label(setup_on(attempt)->title);
        space(-4);
        paragraph(setup_on(attempt)->summary, {Font::small, colour::muted});
    }
}

void SetupsView::draw_over(const PictureFrame& frame, const Figure& figure) const {
    const Setup& setup = *setup_on(desk_.attempt());
    if (setup.twist) {
        draw_twist_joints(desk_.attempt(), frame, figure);
    }
    if (!desk_.inspection.vertex) { // The table's arrows have their note there.
        draw_tag(frame.rect.inset(px(10), px(10)).min, {0, 0}, label_of(desk_.attempt(), setup),
                 {Font::label});
    }
}

void SetupsView::draw(Rect picture, const Shading& shading, const Framing& framing, bool moving) {
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        Tile& tile = tiles_[index];
        Rect pane = cell_of(picture, index, tiles_.size());
        draw_heading(tile, pane.cut_top(px(heading_units)));
        const Meter::Subject subject{weights_in(tile), driven_pose(desk_.attempt(), tile.setup, desk_.pose()),
                                     tile.setup.skinning};
        if (!readings.empty()) {
            draw_readings(tile, subject, pane.cut_top(px(readings_units)));
        }
        if (!subject.weights) {
            draw_waiting(tile, pane);
            continue;
        }
        Shading skinned = shading;
        skinned.skinning = subject.skinning;
        Framing own{framing.camera, pixels_of(pane), framing.overlays};
        own.camera.distance *= std::max(1.0F, narrowest_aspect / own.size.aspect());
        own.overlays.bones = false; // They are the same in each, and hide much of a small picture.
        tile.stage.set(desk_.body(), subject.weights, subject.pose, skinned);
        tile.stage.draw(own, moving);
        const OnPicture dark;
        draw_canvas(tile.stage.texture(), pane);
        if (tile.setup.twist) {
            draw_twist_joints(desk_.attempt(), {pane, own.camera}, tile.stage.figure());
        }
        // In two rows a legend would cover most of a picture.
        if (index == 0 && tiles_.size() <= most_in_a_row && !tile.stage.colouring().bare()) {
            draw_legend(pane, tile.stage.colouring().legend);
        }
    }
}

void SetupsView::draw_heading(const Tile& tile, Rect rect) {
    const std::string name = "pane." + tile.setup.id;
    const Panel panel(name.c_str(), rect, {0, 0}, false);
    const Touch touch = touch_area(name, rect.size(), "Look at this one alone");
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max,
                                              touch.hovered ? colour::control : colour::card);
    draw_text(rect.inset(px(6), 0), label_of(desk_.attempt(), tile.setup), {Font::strong}, Align::centre);
    if (touch.clicked) {
        turn_to(tile.setup);
    }
}

void SetupsView::draw_readings(Tile& tile, const Meter::Subject& subject, Rect rect) const {
    std::string line;
    for (const Target* target : readings) {
        if (const auto value = subject.weights ? tile.meter.read(*target, subject) : std::nullopt) {
            line += fmt::format("{}{} {}", line.empty() ? "" : "  ·  ", title_of(*target, desk_.attempt()),
                                reading_text(target->of, *value));
        }
    }
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::card);
    rect.cut_bottom(px(4));
    draw_text(rect.inset(px(4), 0), line, {Font::label, colour::accent_hovered}, Align::centre);
}

void SetupsView::draw_waiting(const Tile& tile, Rect rect) {
    const std::string name = "pane." + tile.setup.id + ".cancel";
    ImGui::GetWindowDrawList()->AddRectFilled(rect.min, rect.max, colour::bar);
    if (!tile.trouble.empty()) {
        const Panel panel(name.c_str(), rect, {px(metric::padding), px(metric::padding)});
        icon_paragraph(icon::alert, colour::warning, tile.trouble);
        return;
    }
    const bool working = job_ && working_on_ == &tile;
    const Rect box = rect.inset(px(12), std::floor((rect.height() - px(progress_box_units)) / 2));
    if (progress_box(name, box, working ? "Binding…" : "Waiting…", working ? job_->share() : 0)) {
        desk_.state.comparing = false;
        if (job_) {
            job_->cancel();
        }
    }
}

} // namespace weightroom
