#include "app/screens/gallery/live_exhibit.h"

#include "app/screens/looking.h"
#include "app/screens/tools/tool_drag.h"
#include "app/screens/viewport_notes.h"
#include "app/viewport/legend.h"
#include "app/widgets/controls.h"

namespace weightroom {
namespace {

constexpr double frame_seconds = 1.0 / 60;

void draw_marks_legend(Rect picture, const StagedExhibit& staged) {
    // The spaces leave room for the dot.
    const Rect box =
        draw_tag({picture.min.x + px(10), picture.max.y - px(10)}, {0, 1}, "     " + marks_legend(staged));
    const ImVec2 at{box.min.x + px(14), box.centre().y};
    ImGui::GetWindowDrawList()->AddCircleFilled(at, px(5), colour::text);
    ImGui::GetWindowDrawList()->AddCircleFilled(at, px(4), packed(mark_colour));
}

} // namespace

LiveExhibit::LiveExhibit(std::shared_ptr<const StagedExhibit> staged, Graphics graphics)
    : viewing{.camera = staged->exhibit.camera, .share = 0},
      staged_(std::move(staged)),
      stages_{Stage(graphics), Stage(graphics)} {}

void LiveExhibit::set_playing(bool playing) {
    hold(viewing.share);
    if (playing) {
        loop_began_ = ImGui::GetTime() - swing::time_of(viewing.share);
    }
}

void LiveExhibit::glide_to(float share) {
    hold(viewing.share);
    if (share != viewing.share) {
        glide_ = {viewing.share, share, ImGui::GetTime()};
    }
}

void LiveExhibit::hold(float share) {
    viewing.share = share;
    loop_began_.reset();
    glide_.reset();
}

void LiveExhibit::advance() {
    if (loop_began_) {
        viewing.share = swing::share_at(ImGui::GetTime() - *loop_began_);
        wake_in(frame_seconds);
    } else if (glide_) {
        const float seconds = swing::travel * std::sqrt(std::abs(glide_->to - glide_->from));
        const float done = smoothstep(0, seconds, static_cast<float>(ImGui::GetTime() - glide_->began));
        viewing.share = std::lerp(glide_->from, glide_->to, done);
        glide_ = done < 1 ? glide_ : std::nullopt;
        busy_for(frame_seconds);
    }
    const bool steered = ImGui::IsAnyMouseDown() || ui().input.wheel.y != 0;
    moving_ = std::exchange(drawn_share_, viewing.share) != viewing.share || steered;
}

bool LiveExhibit::steer(std::string_view name, Rect rect) {
    claim_picture(name, rect);
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = viewing.camera;
    if (ImGui::IsItemActivated()) {
        dragged_ = false;
    } else if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        dragged_ = dragged_ || !ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
                   ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(click_slack_units));
        camera = dragged_ ? dragged(camera, std::min(rect.width(), rect.height())) : camera;
    }
    if (ImGui::IsItemHovered() && ui().input.wheel.y != 0) {
        const Camera seen = camera_for(viewing, pixels_of(rect));
        const Camera nearer = zoomed(seen, ui().input.wheel.y, PictureFrame{rect, seen}.ray_at(io.MousePos),
                                     staged_->body->surface.extent);
        camera.target = nearer.target;
        camera.distance *= nearer.distance / seen.distance;
    }
    return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged_;
}

bool LiveExhibit::draw_half(Half half, Rect rect) {
    Stage& stage = stages_[half];
    stage.draw(set_half(stage, *staged_, half, viewing, pixels_of(rect), ui().scale), moving_);
    draw_canvas(stage.texture(), rect, px(8));
    return steer(half == Half::broken ? "exhibit.broken" : "exhibit.fixed", rect);
}

float LiveExhibit::draw_key(Rect rect) const {
    const OnPicture dark;
    if (const Colouring& colouring = stages_.broken.colouring(); !colouring.bare()) {
        draw_legend(rect, colouring.legend);
        return px(colouring.legend.shows_unweighted ? 94 : 74);
    }
    if (viewing.exposure == Exposure::marks) {
        draw_marks_legend(rect, *staged_);
        return px(34);
    }
    return 0;
}

void draw_half_label(Rect rect, const Exhibit& exhibit, Half half) {
    const ImU32 ink = half == Half::broken ? colour::warning : colour::good;
    draw_text(rect.cut_left(px(22)), half == Half::broken ? icon::alert : icon::done, {Font::strong, ink});
    draw_text(rect.cut_left(text_width(title_of(half), Font::strong) + px(10)), title_of(half),
              {Font::strong, ink});
    draw_text(rect, exhibit.halves[half].label, {Font::body, colour::prose});
}

} // namespace weightroom
