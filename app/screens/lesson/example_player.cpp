#include "app/screens/lesson/example_player.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/screens/looking.h"
#include "app/screens/rigging/motion_notes.h"
#include "app/screens/viewport_notes.h"
#include "engine/error.h"
#include "exercises/editing.h"
#include "exercises/rigging/joint_roles.h"
#include "exercises/rigging/posture.h"
#include "exercises/rigging/rig_action.h"
#include "exercises/sights.h"
#include "exercises/stroking.h"
#include "exercises/study.h"

namespace weightroom {
namespace {

constexpr double movement_seconds = 1.6;
constexpr double clip_seconds = 3;
/// A camera that has to go farther than this, as after a change of units, cuts.
constexpr float most_glided_zoom = 12;
/// An unhurried reader takes in this much while also looking at the picture.
constexpr double letters_a_second = 14;
constexpr float controls_units = 124;

/// The view that shows what the step did.
View view_for(const ExampleStep& step) {
    const Action& action = step.action;
    if (const auto* spot = std::get_if<action::Spot>(&action)) {
        return spot->view.value_or(View::shaded);
    }
    if (!step.outcome.shots.empty()) {
        return step.outcome.shots.back().view;
    }
    if (is_one_of<action::Limit, action::Clean>(action)) {
        return View::influences;
    }
    if (is_one_of<action::Normalize>(action)) {
        return View::sum;
    }
    return step.outcome.step.empty() ||
                   is_one_of<action::Bind, action::SetWeight, action::MoveJoint, action::Rigging>(action)
               ? View::shaded
               : View::weights;
}

JointId joint_for(const ExampleStep& step) {
    const JointId usual = step.outcome.joint.value_or(step.after.movement().value_or(Turn{}).joint);
    const auto painted = [&](const Paint& paint) {
        return paints_one_joint(paint.mode) ? paint.joint : usual;
    };
    if (const auto* stroke = std::get_if<action::Stroke>(&step.action)) {
        return painted(stroke->paint);
    }
    if (const auto* flood = std::get_if<action::Flood>(&step.action)) {
        return painted(flood->paint);
    }
    if (const auto* smooth = std::get_if<action::Smooth>(&step.action)) {
        return smooth->around.value_or(usual);
    }
    const auto* gradient = std::get_if<action::Gradient>(&step.action);
    return gradient != nullptr ? gradient->ramp.joint : usual;
}

void draw_controls_of(const PictureFrame& frame, const Figure& figure, const ExampleStep& step,
                      JointId chosen) {
    const Workbench& bench = step.after.bench();
    draw_controls(
        {frame, figure, bench.body().skeleton, bench.rigging(),
         step.outcome.clip.empty() ? std::vector<JointId>() : hidden_under_clip(bench.body().skeleton, {})},
        chosen);
    if (const auto* placed = rig_kind<rigging::PlaceMarker>(step.action)) {
        draw_markers(frame, bench.rigging().markers, {}, placed->marker);
    }
}

Camera camera_for(const ExampleStep& step) {
    // The lesson's own camera is for the character as it was given.
    if (rig_kind<rigging::RefitAll>(step.action) != nullptr ||
        (!step.camera && step.after.bench().rigging().refit != Affine{})) {
        return whole_view(step.after.body());
    }
    return step.outcome.shots.empty() ? step.camera.value_or(step.after.opening_camera())
                                      : step.outcome.shots.back().camera;
}

} // namespace

ExamplePlayer::ExamplePlayer(Playlist playlist, Graphics graphics)
    : playlist_(std::move(playlist)), playing_(playlist_.plays_at_once), stage_(graphics) {
    working_.emplace(playlist_.steps);
}

ExamplePlayer::ExamplePlayer(const std::shared_ptr<const Lesson>& lesson, Seed seed, Graphics graphics)
    : ExamplePlayer(
          {.title = "Worked example",
           .subtitle = "Another variant than yours",
           .waiting = "Working through another variant…",
           .way_out = "Back to my attempt",
           .way_out_tip = "It is as you left it (Esc)",
           .steps = [lesson,
                     seed](Task& task) { return worked_example(lesson, example_seed(*lesson, seed), task); }},
          graphics) {}

void ExamplePlayer::go_to(std::size_t index) {
    at_ = index;
    seconds_ = 0;
    last_time_ = ImGui::GetTime();
    frozen_ = own_camera_ = false;
    scroll_to_step_ = true;
    painted_.reset();
    take_ = step().outcome.clip.empty() ? nullptr : find_take(step().after.bench(), step().outcome.clip);
    const Pose from = among_first(index > 0 ? steps_[index - 1].after.bench().pose() : Pose{},
                                  step().after.body().skeleton.size());
    const float nearer = camera_.distance / camera_for(step()).distance;
    if (std::max(nearer, 1 / nearer) > most_glided_zoom) {
        camera_ = camera_for(step());
    }
    flight_ = {{from, camera_}, {step().after.bench().pose(), camera_for(step())}, 0, movement_seconds};
    shading_ = {.view = view_for(step()),
                .joint = joint_for(step()),
                .limit = step().after.record().limit,
                .skinning = skinning_of(step().after)};
    busy_for(0);
}

float ExamplePlayer::progress() const {
    const bool moves = flight_.from.pose != flight_.to.pose || flight_.from.camera != flight_.to.camera ||
                       is_one_of<action::Stroke>(step().action);
    return moves ? static_cast<float>(std::min(seconds_ / movement_seconds, 1.0)) : 1;
}

void ExamplePlayer::advance() {
    const double elapsed = ImGui::GetTime() - std::exchange(last_time_, ImGui::GetTime());
    seconds_ += frozen_ ? 0 : elapsed;
    const double left = (take_ ? clip_seconds : movement_seconds) + 1 +
                        static_cast<double>(step().caption.size()) / letters_a_second - seconds_;
    if (take_ && !frozen_) {
        wake_in(1.0 / 60);
    }
    if (!frozen_ && progress() < 1) {
        busy_for(0);
    } else if (playing_ && left > 0) {
        wake_in(left);
    } else if (playing_) {
        playing_ = at_ + 1 < steps_.size();
        if (playing_) {
            go_to(at_ + 1);
        }
    }
}

bool ExamplePlayer::draw(Rect rect, const Preferences& preferences) {
    if (working_ && working_->ready()) {
        steps_ = working_->take();
        working_.reset();
        if (steps_.empty()) {
            throw InputError("This lesson's solution has no step to show.");
        }
        camera_ = camera_for(steps_.front());
        go_to(0);
    }
    const bool open = draw_list(rect.cut_left(px(static_cast<float>(preferences.left_units))));
    rule_left_of(rect);
    if (working_) {
        busy_for(0.1);
        const Panel panel("example.wait", rect, {0, 0}, false);
        const ImVec2 half{px(190), px(progress_box_units) / 2};
        return !progress_box("example.cancel", {rect.centre() - half, rect.centre() + half},
                             playlist_.waiting, working_->share()) &&
               open;
    }
    advance();
    draw_controls(rect.cut_bottom(px(controls_units)));
    draw_picture({rect.min + ImVec2(1, 0), rect.max}, preferences.ramp);
    return open;
}

bool ExamplePlayer::draw_list(Rect rect) {
    bool closed = take_key(Key::escape);
    {
        const Panel panel("example.way_out", rect.cut_bottom(px(62)), {px(metric::padding), px(12)}, false);
        const bool at_end = !steps_.empty() && at_ + 1 == steps_.size();
        closed = button({.name = "example.close",
                         .label = playlist_.way_out,
                         .icon = icon::back,
                         .look = at_end ? Look::primary : Look::plain,
                         .width = room(),
                         .height_units = metric::large_control,
                         .tip = playlist_.way_out_tip}) ||
                 closed;
    }
    {
        const Panel panel("example.title", rect.cut_top(px(70)), {px(metric::padding), px(12)}, false);
        draw_text(claim(0, line_height(Font::heading)), playlist_.title, {Font::heading});
        space(-4);
        draw_text(claim(0, line_height(Font::small)), playlist_.subtitle, {Font::small, colour::muted});
    }
    const Panel panel("example.steps", rect, {px(8), 0});
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        draw_step_row(index);
    }
    return !closed;
}

void ExamplePlayer::draw_step_row(std::size_t index) {
    const std::string_view caption = steps_[index].caption;
    const std::vector<std::string_view> lines = wrap_lines(caption, Font::small, room() - px(68));
    const float second_line = lines.size() > 1 ? line_height(Font::small) : 0;
    const Touch touch =
        touch_area(fmt::format("example.step.{}", index + 1), {0, px(26) + second_line}, caption);
    draw_row_ground(touch, index == at_);
    if (index == at_ && std::exchange(scroll_to_step_, false)) {
        ImGui::SetScrollHereY();
    }
    Rect row = touch.rect.inset(px(8), px(13) - line_height(Font::small) / 2);
    Rect below = row.cut_bottom(second_line);
    if (const Tone tone = steps_[index].outcome.tone; tone == Tone::miss || tone == Tone::refused) {
        draw_text(row.cut_right(px(16)), icon::alert, {Font::small, colour::warning}, Align::right);
    }
    draw_text(row.cut_left(px(steps_.size() < 100 ? 24 : 36)), std::to_string(index + playlist_.first_number),
              {Font::label, index == at_ ? colour::accent : colour::muted});
    const TextStyle style{Font::small, index == at_ ? colour::text : colour::muted};
    draw_text(row, lines.size() > 1 ? lines.front() : caption, style);
    if (lines.size() > 1) {
        below.min.x = row.min.x;
        draw_text(below, caption.substr(static_cast<std::size_t>(lines[1].data() - caption.data())), style);
    }
    space(-4);
    if (touch.clicked) {
        playing_ = false;
        go_to(index);
    }
}

void ExamplePlayer::draw_controls(Rect rect) {
    rule_above(rect);
    {
        const Panel panel("example.controls", rect.cut_right(px(190)), {px(metric::padding), px(14)}, false);
        const bool last = at_ + 1 == steps_.size();
        const float width = share_of_line(3);
        const bool back = button({.name = "example.back",
                                  .icon = icon::step_back,
                                  .width = width,
                                  .height_units = metric::large_control,
                                  .tip = "The step before (Left)",
                                  .why_not = at_ == 0 ? "This is the first step." : ""}) ||
                          (at_ > 0 && take_key(Key::left));
        ImGui::SameLine();
        const bool toggled = button({.name = "example.play",
                                     .icon = playing_ ? icon::pause : icon::play,
                                     .width = width,
                                     .height_units = metric::large_control,
                                     .tip = playing_ ? "Pause (Space)" : "Play (Space)"}) ||
                             typed(' ');
        ImGui::SameLine();
        const bool on = button({.name = "example.next",
                                .icon = icon::step_on,
                                .width = width,
                                .height_units = metric::large_control,
                                .tip = "The next step (Right)",
                                .why_not = last ? "This is the last step." : ""}) ||
                        (!last && take_key(Key::right));
        draw_text(claim(0, px(20)),
                  fmt::format("Step {} of {}", at_ + playlist_.first_number,
                              std::max(steps_.size() + playlist_.first_number, std::size_t{1}) - 1),
                  {Font::small, colour::muted}, Align::centre);
        if (back || on) {
            playing_ = false;
            go_to(back ? at_ - 1 : at_ + 1);
        } else if (toggled) {
            frozen_ = std::exchange(playing_, !playing_);
            if (playing_ && last && progress() >= 1) {
                go_to(0);
            }
            busy_for(0);
        }
    }
    const Panel panel("example.caption", rect.inset(0, 1), {px(20), px(14)});
    paragraph(step().caption, {Font::reading, colour::text});
    if (!step().outcome.reply.empty() && progress() >= 1) {
        icon_paragraph(icon::info, colour::accent, step().outcome.reply, {Font::small, colour::muted});
    }
}

const std::shared_ptr<const Weights>& ExamplePlayer::weights_now() {
    const auto* whole = std::get_if<action::Stroke>(&step().action);
    if (whole == nullptr || whole->dabs.empty() || !step().outcome.accepted() || at_ == 0 ||
        progress() >= 1) {
        return step().after.bench().shared_weights();
    }
    const auto dabs = 1 + static_cast<std::size_t>(progress() * static_cast<float>(whole->dabs.size() - 1));
    if (std::exchange(dabs_painted_, dabs) != dabs || !painted_) {
        action::Stroke part = *whole;
        part.dabs.resize(dabs);
        painted_ =
            std::make_shared<const Weights>(StrokeTrail().preview(steps_[at_ - 1].after.bench(), part));
    }
    return painted_;
}

void ExamplePlayer::draw_picture(Rect rect, WeightRamp ramp) {
    const Attempt& attempt = step().after;
    const Body& body = attempt.body();
    const Panel panel("example.picture", rect, {0, 0}, false);
    const Flight::Place place = flight_.at(seconds_).value_or(flight_.to);
    const Camera before = camera_;
    const bool dragged = look_around("example.view", rect, camera_, body.surface.extent);
    own_camera_ = own_camera_ || camera_ != before;
    camera_ = own_camera_ ? camera_ : place.camera;
    shading_.ramp = ramp;
    const auto seconds =
        static_cast<float>(take_ && take_->seconds() > 0 ? std::fmod(seconds_, take_->seconds()) : 0);
    stage_.equip(attempt.bench().shared_rigging(), take_);
    stage_.set(body, weights_now(), driven_pose(attempt, place.pose), shading_,
               take_ ? std::optional(Playhead{0, seconds}) : std::nullopt);

    Framing framing{camera_,
                    pixels_of(rect),
                    {.bones = !attempt.lesson().study || attempt.lesson().study->bones,
                     .chosen = shading_.joint,
                     .scale = ui().scale}};
    framing.overlays.marks_select = !step().outcome.sight;
    framing.marked = step().outcome.sight ? step().outcome.sight->vertices : attempt.bench().selected();
    stage_.draw(framing, dragged || (!frozen_ && (take_ || progress() < 1)));
    const OnPicture dark;
    draw_canvas(stage_.texture(), rect);
    if (!stage_.colouring().bare()) {
        draw_legend(rect, stage_.colouring().legend);
    }

    const auto posed = [&](Vec3 rest) {
        return stage_.figure().positions[nearest_position(body.mesh.positions, rest)];
    };
    const PictureFrame frame{rect, camera_};
    if (take_) {
        draw_footfalls(frame, stage_.figure(), body.skeleton, *take_, seconds);
        draw_source(frame, stage_.figure(), attempt.bench().rigging(), *take_, seconds, shading_.joint);
    }
    draw_controls_of(frame, stage_.figure(), step(), shading_.joint);
    const auto* spot = std::get_if<action::Spot>(&step().action);
    const auto watched = spot != nullptr ? spot->at : attempt.lesson().variant(attempt.seed()).watched;
    if (const auto pixel = watched ? frame.pixel_of(posed(*watched)) : std::nullopt) {
        draw_marker(*pixel);
    }
    if (const auto* stroke = std::get_if<action::Stroke>(&step().action);
        stroke != nullptr && painted_ && progress() < 1) {
        const Vec3 dab = posed(stroke->dabs[dabs_painted_ - 1]);
        if (const auto pixel = frame.pixel_of(dab)) {
            ImGui::GetWindowDrawList()->AddCircle(*pixel,
                                                  pixels_across(camera_, dab, stroke->radius, rect.height()),
                                                  colour::text, 48, px(1.5F));
        }
    }
}

} // namespace weightroom
