#include "app/screens/rigging/sculptor.h"

namespace weightroom {
namespace {

/// From one dab to the next, in radii.
constexpr float dab_spacing = 0.25F;

} // namespace

void Sculptor::stop() {
    on = false;
    stroke_.reset();
    desk_.release_rigging(false);
}

void Sculptor::extend(const PictureFrame& frame, const Figure& figure) {
    const SculptStroke before = *stroke_;
    if (stroke_->mode == SculptMode::grab) {
        stroke_->pull = frame.place_beside(*aim_, ImGui::GetMousePos()) - *aim_;
    }
    for (const event::Move move :
         stroke_->mode == SculptMode::grab ? std::vector<event::Move>() : ui().input.path) {
        if (const auto hit = figure.first_hit(frame.ray_at({move.x, move.y}))) {
            aim_ = hit->on(figure.positions);
            const Vec3 dab = hit->on(desk_.body().mesh.positions);
            if (distance(dab, stroke_->dabs.back()) >= dab_spacing * stroke_->radius) {
                stroke_->dabs.push_back(dab);
            }
        }
    }
    if (stroke_->pull != before.pull || stroke_->dabs.size() != before.dabs.size()) {
        desk_.hold_rigging({rigging::Sculpt{shape, *stroke_}});
    }
}

bool Sculptor::take_pointer(const PictureFrame& frame, const Figure& figure, bool camera_has_it) {
    if (take_key(Key::escape)) {
        const bool was_stroking = stroke_.has_value();
        stop();
        on = was_stroking;
    }
    if (stroke_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        stroke_.reset();
        desk_.release_rigging();
    } else if (stroke_ && ImGui::IsMousePosValid()) {
        extend(frame, figure);
    } else if (!stroke_) {
        const auto hit = ImGui::IsItemHovered() && !camera_has_it
                             ? figure.first_hit(frame.ray_at(ImGui::GetMousePos()))
                             : std::nullopt;
        aim_ = hit ? std::optional(hit->on(figure.positions)) : std::nullopt;
        if (hit && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ui().input.held.alt) {
            desk_.land();
            stroke_ = SculptStroke{ui().input.held.shift ? SculptMode::smooth : mode,
                                   {hit->on(desk_.body().mesh.positions)},
                                   radius(),
                                   strength};
            desk_.hold_rigging({rigging::Sculpt{shape, *stroke_}});
        }
    }
    if (aim_) {
        ui().cursor = Cursor::cross;
    }
    return stroke_.has_value();
}

void Sculptor::draw_over(const PictureFrame& frame) const {
    if (aim_) {
        const float pixels = pixels_across(frame.camera, *aim_, radius(), frame.rect.height());
        ImGui::GetWindowDrawList()->AddCircle(ImGui::GetMousePos(), pixels, faded(colour::bar, 0.5F), 48,
                                              px(3));
        ImGui::GetWindowDrawList()->AddCircle(ImGui::GetMousePos(), pixels, colour::text, 48, px(1));
    }
}

} // namespace weightroom
