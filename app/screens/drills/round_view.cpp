#include "app/screens/drills/round_view.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/looking.h"
#include "app/screens/viewport_notes.h"
#include "app/widgets/controls.h"
#include "exercises/drill_replies.h"

namespace weightroom::drill {
namespace {

constexpr std::array offered_views{View::shaded, View::influences, View::sum, View::asymmetry};
constexpr std::array<std::string_view, offered_views.size()> view_tips{
    "The movement, in bare clay. V goes to the next view.",
    "How many joints pull each vertex. It does not mark unweighted skin: catch that in the movement.",
    "What each vertex's weights add up to. It does not mark unweighted skin: catch that in the movement.",
    "Where the weights differ from those on the other side"};

constexpr double swing_seconds = 1.4;
/// Out and back twice, and out again to stay. Then the window can sleep.
constexpr double swings_a_play = 5;
constexpr double frame_seconds = 1.0 / 60;

/// A round's camera frames a square, which a narrow pane must still hold.
Camera fitted(Camera camera, Rect pane) {
    camera.distance /= std::min(1.0F, pixels_of(pane).aspect());
    return camera;
}

std::vector<Vec3> places_of(const Figure& figure, std::span<const VertexId> vertices) {
    std::vector<Vec3> places;
    for (const VertexId vertex : vertices) {
        places.push_back(figure.positions[vertex]);
    }
    return places;
}

/// A ring, since dots on the vertices would hide the very shape that is to be learnt.
void draw_ring(const PictureFrame& frame, std::span<const Vec3> places, ImU32 ink) {
    const Bounds box = bounds_of(places);
    const auto centre = frame.pixel_of(box.centre());
    if (!centre) {
        return;
    }
    // By the spread of the places, and not the farthest: a crease has a wide fringe that hardly changed.
    float squares = 0;
    for (const Vec3 place : places) {
        squares += std::pow(length(frame.pixel_of(place).value_or(*centre) - *centre), 2.0F);
    }
    const float spread = std::sqrt(squares / static_cast<float>(places.size()));
    const float radius = std::min(1.25F * spread + px(18), 0.42F * frame.rect.width());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(frame.rect.min, frame.rect.max, true);
    list.AddCircle(*centre, radius, faded(colour::bar, 0.55F), 64, px(4));
    list.AddCircle(*centre, radius, ink, 64, px(2));
    list.PopClipRect();
}

} // namespace

RoundView::RoundView(std::shared_ptr<const Dealt> dealt, Graphics graphics)
    : dealt_(std::move(dealt)),
      stages_{Stage(graphics), Stage(graphics)},
      home_(dealt_->round.camera),
      camera_(home_) {
    play();
}

void RoundView::play() {
    playing_ = true;
    swings_ = std::acos(1 - 2 * share_) / pi;
    last_frame_ = Clock::now();
}

void RoundView::advance() {
    constexpr double longest_step = 0.25; // Seconds. So the movement waits while its tab is hidden.
    if (!playing_ || held_at_rest()) {
        return;
    }
    const Clock::time_point now = Clock::now();
    const double passed = std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
    swings_ = std::min(swings_a_play, swings_ + std::min(passed, longest_step) / swing_seconds);
    share_ = (1 - std::cos(pi * static_cast<float>(swings_))) / 2;
    playing_ = swings_ < swings_a_play;
    wake_in(frame_seconds);
}

void RoundView::reveal() {
    const Round& round = dealt_->round;
    revealed_ = true;
    playing_ = false;
    view_ = round.order.sound ? View::shaded : view_for(round.order.kind);
    share_ = view_ == View::shaded ? 1 : 0; // As the round was proved fair.
    if (!round.order.sound) {
        std::vector<Vec3> places;
        for (std::size_t side = 0; side < stages_.size(); ++side) {
            pose_stage(side);
            std::ranges::copy(places_of(stages_[side].figure(), round.place), std::back_inserter(places));
        }
        const Bounds box = bounds_of(places);
        const float whole = home_.distance;
        home_ = framing(home_, box.centre(), box.diagonal() / 2);
        home_.distance = std::clamp(home_.distance, 0.75F * whole, 1.5F * whole);
    }
    camera_ = home_;
}

void RoundView::pose_stage(std::size_t side) {
    const Round& round = dealt_->round;
    const Subject& subject = *dealt_->subject;
    Turn turn = round.turn;
    turn.degrees *= held_at_rest() ? 0 : share_;
    stages_[side].set(*subject.body,
                      side == 1        ? subject.weights
                      : held_at_rest() ? dealt_->for_views
                                       : round.weights,
                      pose_of(turn),
                      {.view = view_,
                       .limit = influence_limit,
                       .skinning = {side == 1 ? round.sound_method() : round.method}});
}

void RoundView::draw(Rect rect, bool answered) {
    if (answered && !revealed_) {
        reveal();
    }
    advance();
    draw_views(rect.cut_top(px(42)));
    draw_movement(rect.cut_bottom(px(54)));
    draw_picture(rect);
}

void RoundView::draw_views(Rect rect) {
    const Panel panel("views", rect, {px(8), px(6)}, false);
    const View shown = view_;
    for (std::size_t index = 0; index < offered_views.size(); ++index) {
        const View view = offered_views[index];
        const std::string name = "drill.view." + std::string(name_of(view));
        if (button({.name = name,
                    .label = title_of(view),
                    .look = Look::quiet,
                    .on = view == shown,
                    .tip = view_tips[index]})) {
            view_ = view;
        } else if (view == shown && (typed('v') || typed('V'))) {
            view_ = offered_views[(index + 1) % offered_views.size()];
        }
        ImGui::SameLine(0, 0);
    }
    const Button reset{.name = "drill.frame",
                       .icon = icon::frame,
                       .look = Look::quiet,
                       .tip = "Put the camera back (R)",
                       .why_not = camera_ == home_ ? "The camera is where it started." : ""};
    ImGui::SetCursorScreenPos({rect.max.x - px(8) - width_of(reset), rect.min.y + px(6)});
    if (button(reset) || typed('r') || typed('R')) {
        camera_ = home_;
    }
}

void RoundView::draw_movement(Rect rect) {
    constexpr float key_step = 0.1F;
    const Panel panel("movement", rect, {px(14), px(12)}, false);
    const bool held = held_at_rest();
    const std::string_view why_not =
        held ? "This view is the same in any pose. Shaded shows the movement." : "";
    const bool moving = playing_ && !held;
    if (button({.name = "drill.play",
                .label = moving ? "Pause" : "Play",
                .icon = moving ? icon::pause : icon::play,
                .width = px(92),
                .tip = "Play or pause the movement (Space)",
                .why_not = why_not}) ||
        (!held && typed(' '))) {
        if (!std::exchange(playing_, false)) {
            play();
        }
    }
    ImGui::SameLine(0, px(14));
    const std::string title = movement_title(*dealt_->subject, dealt_->round);
    float share = held ? 0 : share_;
    const bool scrubbed =
        slider({.name = "drill.scrub",
                .label = title,
                .value_text = fmt::format("{:.0f}°", std::abs(share * dealt_->round.turn.degrees)),
                .tip = "Drag through the movement, or step with the arrow keys",
                .why_not = why_not},
               share)
            .held;
    const float step = held ? 0 : take_key(Key::right) ? key_step : take_key(Key::left) ? -key_step : 0;
    if (scrubbed || step != 0) {
        share_ = std::clamp(share + step, 0.0F, 1.0F);
        playing_ = false;
    }
}

void RoundView::steer(std::string_view name, Rect pane) {
    const Camera was = fitted(camera_, pane);
    Camera seen = was;
    look_around(name, pane, seen, dealt_->subject->body->surface.extent);
    if (seen != was) {
        seen.distance *= camera_.distance / was.distance;
        camera_ = seen;
    }
}

void RoundView::draw_picture(Rect rect) {
    const OnPicture dark;
    const Panel panel("picture", rect, {0, 0}, false);
    const Round& round = dealt_->round;
    const std::size_t count = revealed_ && !round.order.sound ? 2 : 1;
    const float width = count == 1 ? rect.width() : std::floor((rect.width() - px(2)) / 2);
    const std::array panes{Rect(rect).cut_left(width), Rect(rect).cut_right(width)};
    steer("drill.picture", panes[0]);
    if (count == 2) {
        steer("drill.sound", panes[1]);
    }
    const bool moving = (playing_ && !held_at_rest()) || ImGui::IsAnyItemActive();

    for (std::size_t side = 0; side < count; ++side) {
        const PictureFrame frame{panes[side], fitted(camera_, panes[side])};
        pose_stage(side);
        stages_[side].draw({frame.camera, pixels_of(frame.rect), {.scale = ui().scale}}, moving);
        draw_canvas(stages_[side].texture(), frame.rect);
        const bool broken = count == 2 && side == 0;
        if (count == 2) {
            draw_ring(frame, places_of(stages_[side].figure(), round.place),
                      broken ? colour::warning : colour::good);
        }
        if (revealed_) {
            const bool keeps_volume = round.sound_method() != round.method;
            draw_tag({frame.rect.centre().x, frame.rect.min.y + px(10)}, {0.5F, 0},
                     broken         ? label_title(round.order.kind)
                     : keeps_volume ? "Sound, with dual quaternions"
                                    : "Sound",
                     {Font::label, broken ? colour::warning : colour::good});
        }
    }
    if (!stages_[0].colouring().bare()) {
        Legend legend = stages_[0].colouring().legend;
        legend.shows_unweighted = revealed_ || !legend.plain_label.empty();
        if (!revealed_ && view_ == View::influences) {
            legend.labels.front() = "0–1";
        }
        draw_legend(rect, legend);
    } else if (!revealed_) {
        draw_tag(rect.max - ImVec2(px(10), px(10)), {1, 1}, "Drag orbits · Shift-drag pans · Wheel zooms");
    }
}

} // namespace weightroom::drill
