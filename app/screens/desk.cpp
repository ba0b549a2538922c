#include "app/screens/desk.h"

#include "app/widgets/ui.h"
#include "exercises/rigging/joint_roles.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom {
namespace {

constexpr double glide_seconds = 0.45;

/// How far the pose goes along the movement, where 1 is all the way.
float progress_of(const Pose& pose, const std::optional<Turn>& movement) {
    return movement ? pose.degrees(movement->joint, movement->axis) / movement->degrees : 0;
}

} // namespace

std::string_view while_working(const Desk& desk) {
    return desk.queue().empty() && !desk.flying() ? "" : "One moment: the last step is still under way.";
}

void clear_picture(Desk& desk) {
    desk.state.playback.leave_clip();
    desk.state.in_hand.reset();
    desk.state.comparing = false;
    desk.marker.reset();
}

void come_to_rest(Desk& desk) {
    clear_picture(desk);
    desk.leave_playhead();
}

bool is_at_rest(const Desk& desk) {
    const ScreenState& state = desk.state;
    return desk.pose().at_rest() && !state.playback.playhead && !state.in_hand && !state.comparing;
}

void start_comparing(Desk& desk) {
    desk.state.comparing = true;
    desk.state.in_hand.reset();
    desk.marker.reset();
}

Desk::Desk(OpenWork& work, Decider decider, ScreenState opening)
    : state(read_screen(work.remembered_screen(), std::move(opening), work.bench().body().skeleton)),
      work_(work),
      queue_(std::move(decider)),
      keeper_(work),
      pose_(work.bench().pose()) {}

void Desk::update() {
    while (queue_.front_decided()) {
        take_up_next();
    }
    advance_flight();
    if (queue_.empty() && !rigging_held_) {
        rigging_preview_.reset();
    }
    follow_clips();
    if (!queue_.empty()) {
        busy_for(0.1);
        return;
    }
    if (!flight_ && !farthest_) {
        pose_ = bench().pose();
    }
    if (!weights_held_) {
        preview_.reset();
    }
}

void Desk::take_up_next() {
    const std::shared_ptr<const Body> body_before = bench().shared_body();
    const Affine refit_before = bench().rigging().refit;
    const Handled handled = queue_.pop();
    const Outcome& outcome = handled.outcome;
    if (bench().shared_body() != body_before) {
        follow_rig(body_before->skeleton);
        unframed = unframed || bench().rigging().refit != refit_before;
    }
    if (outcome.joint) {
        state.joint = *outcome.joint;
    }
    if (!outcome.clip.empty()) {
        play(outcome.clip);
    }
    const bool silent = is_one_of<action::Play, action::SetPose, action::Sweep, action::MovePlayhead,
                                  action::Select, action::Grow, action::Lock>(handled.action);
    if (!outcome.reply.empty() || !silent || state.tone == Tone::refused) {
        say(outcome.reply, outcome.tone);
    }
    if (!is_one_of<action::SetPose, action::Sweep, action::MovePlayhead, action::Lock>(handled.action)) {
        unhandled_ = outcome.marked;
    }
    if (is_one_of<action::Select, action::Grow>(handled.action) && !bench().selected().empty()) {
        clear_marks(); // They would hide the selection.
    }
    take_up(handled);
}

void Desk::follow_rig(const Skeleton& was) {
    rigging_preview_.reset();
    rigging_held_.reset();
    if (was.size() == body().skeleton.size()) {
        return;
    }
    const Renumbering heirs = by_name(was, body().skeleton);
    for (JointId* joint : {&state.joint, &state.painted_joint}) {
        *joint = *joint < heirs.size() ? heirs[*joint].value_or(0) : JointId{0};
    }
    state.tools.move_to.reset();
    scratch = {};
    marker.reset();
    inspection = {};
    preview_.reset();
    weights_held_ = false;
    flight_.reset();
    farthest_.reset();
    pose_ = bench().pose();
}

void Desk::follow_clips() {
    const std::shared_ptr<const Outfit> worn = outfit();
    clips_.follow(worn ? worn->model.get() : nullptr, bench().shared_body(), rigging(), state.playback);
}

void Desk::play(std::string_view take) {
    rigging_preview_.reset();
    follow_clips();
    Playback& playback = state.playback;
    if (const auto clip = clips_.place_of_take(take)) {
        playback.playhead =
            playback.playhead && playback.playhead->clip == clip ? playback.playhead : Playhead{*clip};
        playback.playing = true;
        state.comparing = state.comparing && bench().tests_poses();
    }
}

void Desk::leave_clip_for(const Pose& pose) {
    if (!bench().tests_poses() && !pose.at_rest()) {
        state.playback.leave_clip();
    }
}

const std::shared_ptr<const Rigging>& Desk::rigging() const {
    return rigging_preview_ ? rigging_preview_ : bench().shared_rigging();
}

void Desk::hold_rigging(const RigAction& action) {
    rigging_held_ = action_of(action);
    if (const auto shown =
            fits(*rigging_held_, body().skeleton) ? rig_preview(bench(), action) : std::nullopt) {
        rigging_preview_ = *shown->rigging == *rigging() ? rigging() : shown->rigging;
        follow_clips();
    }
}

void Desk::release_rigging(bool send_it) {
    if (const auto held = std::exchange(rigging_held_, std::nullopt); held && send_it) {
        send(*held);
    }
}

std::vector<JointId> Desk::hidden_joints() const {
    std::vector<JointId> joints;
    for (JointId joint = 0; joint < body().skeleton.size(); ++joint) {
        if (hidden_collections.contains(rigging()->bones[joint].collection)) {
            joints.push_back(joint);
        }
    }
    return state.playback.playhead ? hidden_under_clip(body().skeleton, std::move(joints)) : joints;
}

void Desk::send(Action action) {
    land();
    send_in_flight(std::move(action));
}

void Desk::send_in_flight(Action action) {
    queue_.push(std::move(action));
    busy_for(flight_ ? 0 : 0.1);
}

void Desk::hold_pose(const Pose& pose) {
    land();
    state.playback.playing = false;
    leave_clip_for(pose);
    pose_ = pose;
    if (!farthest_ || progress_of(pose, movement()) >= progress_of(*farthest_, movement())) {
        farthest_ = pose;
    }
}

void Desk::release_pose() {
    const auto farthest = std::exchange(farthest_, std::nullopt);
    if (farthest && *farthest != pose_) {
        send(action::SetPose{*farthest});
    }
    if (farthest) {
        send(action::SetPose{pose_});
    }
}

void Desk::leave_playhead() {
    land();
    if (!std::exchange(pose_, {}).at_rest()) {
        send(bench().tests_poses() ? Action(action::MovePlayhead{}) : action::SetPose{});
    }
}

std::string Desk::next_undo() const {
    return bench().next_undo() != nullptr ? bench().next_undo()->label : "";
}

void Desk::fly_to(const Pose& pose, const Camera& camera) {
    Flight flight{{pose_, state.camera}, {pose, camera}, ImGui::GetTime(), glide_seconds};
    land();
    if (pose != pose_ || pose != bench().pose()) {
        send(action::SetPose{pose});
    }
    take_off(std::move(flight));
}

void Desk::take_off(Flight flight) {
    leave_clip_for(flight.to.pose);
    flight_ = std::move(flight);
    advance_flight();
}

void Desk::advance_flight() {
    if (!flight_) {
        return;
    }
    busy_for(0);
    if (const auto place = flight_->at(ImGui::GetTime())) {
        pose_ = place->pose;
        state.camera = place->camera;
    } else {
        land();
    }
}

void Desk::land() {
    if (auto flight = std::exchange(flight_, std::nullopt)) {
        pose_ = flight->to.pose;
        state.camera = flight->to.camera;
        if (flight->then) {
            queue_.push(std::move(*flight->then));
        }
    }
}

const std::shared_ptr<const Weights>& Desk::weights() const {
    return preview_ ? preview_ : bench().shared_weights();
}

void Desk::hold_weights(std::shared_ptr<const Weights> weights) {
    weights_held_ = true;
    preview_ = std::move(weights);
}

void Desk::release_weights(std::optional<Action> action) {
    weights_held_ = false;
    if (action) {
        send(std::move(*action));
    } else {
        preview_.reset();
    }
}

void Desk::show(Stage& stage, const std::shared_ptr<const Weights>& weights, const Shading& shading) const {
    stage.dress(outfit());
    stage.equip(rigging(), clips_.take_at(state.playback.playhead));
    Shading skinned = shading;
    skinned.skinning = skinning();
    stage.set(body(), weights, driven(pose_), skinned, state.playback.playhead);
}

void Desk::choose_joint(JointId joint) {
    state.joint = joint;
    state.painted_joint = joint;
}

void Desk::put_away() {
    if (marker) {
        marker.reset();
    } else if (state.in_hand) {
        state.in_hand.reset();
    } else if (state.comparing || !marks().empty()) {
        put_marks_away();
        state.comparing = false;
    } else if (!bench().selected().empty()) {
        send(action::Select{});
    }
}

void Desk::put_marks_away() {
    if (unhandled_.empty()) {
        clear_marks();
    }
    unhandled_.clear();
}

void Desk::say(std::string reply, Tone tone) {
    state.tone = tone;
    state.reply = std::move(reply);
    reply_is_new = true;
}

void Desk::finish() {
    land();
    while (!queue_.empty()) {
        if (is_one_of<action::Bind, action::MoveJoint>(queue_.front())) {
            queue_.cancel();
        }
        take_up_next();
        land();
    }
    keeper_.keep(screen_text());
}

std::string Desk::store_trouble() const {
    return queue_.store_trouble().empty() ? keeper_.trouble() : queue_.store_trouble();
}

} // namespace weightroom
