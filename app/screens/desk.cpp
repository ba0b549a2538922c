#include "app/screens/desk.h"

#include "app/viewport/navigation.h"
#include "engine/error.h"

namespace weightroom {
namespace {

constexpr double glide_seconds = 0.45;
constexpr double sweep_seconds = 1.5;
/// The screen's state is stored once it has not changed for this long, so typing costs no write a key.
constexpr double settle_seconds = 0.4;

Pose between(const Pose& from, const Pose& to, float share) {
    Pose pose;
    for (const Pose* end : {&from, &to}) {
        for (const auto& entry : end->turned()) {
            for (const Axis axis : all_axes) {
                pose.set(entry.first, axis,
                         std::lerp(from.degrees(entry.first, axis), to.degrees(entry.first, axis), share));
            }
        }
    }
    return pose;
}

/// How far the pose goes along the lesson's movement, where 1 is all the way.
float progress_of(const Pose& pose, const std::optional<Turn>& movement) {
    return movement ? pose.degrees(movement->joint, movement->axis) / movement->degrees : 0;
}

template <typename... Kinds>
bool is_one_of(const Action& action) {
    return (std::holds_alternative<Kinds>(action) || ...);
}

} // namespace

std::string_view why_not_pose(const Attempt& attempt) {
    return attempt.record().bound ? "" : "Bind the skin first. Until then nothing follows the bones.";
}

std::string_view why_not_edit(const Attempt& attempt) {
    return attempt.step().value_or(Step::fix) >= Step::fix
               ? ""
               : "The tools open at the Fix step, once you have posed the joint and spotted a fault.";
}

Desk::Desk(std::unique_ptr<Session> session, Photographer photographer)
    : state(read_screen(session->remembered_screen(), session->attempt())),
      session_(std::move(session)),
      queue_(*session_, std::move(photographer)),
      pose_(attempt().bench().pose()),
      movement_(attempt().movement()),
      remembered_(screen_text(state)) {
    copy_shot_weights();
}

void Desk::update() {
    while (queue_.front_decided()) {
        take_up(queue_.pop());
    }
    advance_flight();
    if (!queue_.empty()) {
        busy_for(0.1);
        return;
    }
    if (!flight_ && !farthest_) {
        pose_ = attempt().bench().pose();
    }
    if (!stroke_held_) {
        preview_.reset();
    }
}

void Desk::take_up(const Handled& handled) {
    const Outcome& outcome = handled.outcome;
    const bool restarted = is_one_of<action::Bind, action::Plant>(handled.action) && outcome.accepted();
    const bool edited = outcome.checkpoint || is_one_of<action::Undo, action::Redo>(handled.action);
    if (!outcome.reply.empty() || !is_one_of<action::SetPose, action::Sweep>(handled.action) ||
        state.tone == Tone::refused) {
        state.tone = outcome.tone;
        state.reply = outcome.reply;
        reply_is_new = true;
    }
    if (edited) {
        marked_.clear();
        state.comparing = false;
    }
    if (restarted || !outcome.shots.empty()) {
        copy_shot_weights();
    }
    if (const auto movement = attempt().movement();
        std::exchange(movement_, movement) != movement && movement) {
        choose_joint(movement->joint);
        if (restarted) {
            fly_to(attempt().bench().pose(), attempt().opening_camera());
        }
    }
    if (attempt().locked(state.view)) {
        state.view = View::shaded;
    }
    if (outcome.sight) {
        take_up_sight(*outcome.sight, outcome.tone == Tone::success);
    }
    if (!outcome.shots.empty() && outcome.shots.back().role == ShotRole::after) {
        compare();
    }
}

void Desk::take_up_sight(const Sight& sight, bool found_by_learner) {
    marked_gate_.reset();
    marked_ = sight.vertices;
    marker.reset();
    if (attempt()
            .lesson()
            .needs_model()) { // Any other lesson's text counts on its own joint being in the brush.
        state.painted_joint = sight.joint.value_or(state.painted_joint);
    }
    // Whoever found the place is already looking at it.
    if (!found_by_learner || sight.pose != attempt().bench().pose()) {
        fly_to(sight.pose, sight.camera);
    }
}

void Desk::copy_shot_weights() {
    const auto copy = [&](const std::optional<Shot>& shot) {
        return shot ? std::make_shared<const Weights>(attempt().weights_in(*shot)) : nullptr;
    };
    shot_weights_ = {copy(attempt().record().before), copy(attempt().record().after)};
}

const std::shared_ptr<const Weights>& Desk::weights_in(ShotRole role) const {
    const auto& copied = shot_weights_[static_cast<std::size_t>(role)];
    const bool taken =
        (role == ShotRole::before ? attempt().record().before : attempt().record().after).has_value();
    return taken && copied ? copied : attempt().bench().shared_weights();
}

void Desk::send(Action action) {
    land();
    queue_.push(std::move(action));
    busy_for(0.1);
}

void Desk::hold_pose(const Pose& pose) {
    land();
    pose_ = pose;
    if (!farthest_ || progress_of(pose, movement_) >= progress_of(*farthest_, movement_)) {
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

void Desk::fly_to(const Pose& pose, const Camera& camera) {
    Flight flight{pose_, pose, state.camera, camera, ImGui::GetTime(), glide_seconds};
    land();
    if (pose != pose_ || pose != attempt().bench().pose()) {
        send(action::SetPose{pose});
    }
    flight_ = std::move(flight);
    advance_flight();
}

void Desk::sweep() {
    if (!movement_) {
        return;
    }
    land();
    Pose from = pose_;
    Pose to = pose_;
    from.set(movement_->joint, movement_->axis, 0);
    to.set(movement_->joint, movement_->axis, movement_->degrees);
    flight_ = {from, to, state.camera, state.camera, ImGui::GetTime(), sweep_seconds, action::Sweep{}};
    advance_flight();
}

void Desk::advance_flight() {
    if (!flight_) {
        return;
    }
    busy_for(0);
    const auto passed = static_cast<float>((ImGui::GetTime() - flight_->start) / flight_->seconds);
    if (passed >= 1) {
        land();
        return;
    }
    pose_ = between(flight_->from_pose, flight_->to_pose, smoothstep(0, 1, passed));
    state.camera = between(flight_->from_camera, flight_->to_camera, smoothstep(0, 1, passed));
}

void Desk::land() {
    if (auto flight = std::exchange(flight_, std::nullopt)) {
        pose_ = flight->to_pose;
        state.camera = flight->to_camera;
        if (flight->then) {
            queue_.push(std::move(*flight->then));
        }
    }
}

const std::shared_ptr<const Weights>& Desk::weights() const {
    return preview_ ? preview_ : attempt().bench().shared_weights();
}

void Desk::hold_stroke(const action::Stroke& stroke) {
    stroke_held_ = true;
    preview_ = std::make_shared<const Weights>(attempt().preview(stroke));
}

void Desk::release_stroke(action::Stroke stroke) {
    stroke_held_ = false;
    send(std::move(stroke));
}

void Desk::show_gate(const Gate& gate) {
    marked_gate_ = gate.kind;
    marked_.clear();
    state.comparing = false;
    state.painted_joint = gate.sight.joint.value_or(state.painted_joint);
    fly_to(gate.sight.pose, gate.sight.camera);
}

const std::vector<VertexId>& Desk::marked() const {
    for (const Gate& gate : attempt().record().gates) {
        if (gate.kind == marked_gate_ && !gate.holds) {
            return gate.sight.vertices;
        }
    }
    return marked_;
}

void Desk::clear_marks() {
    marked_.clear();
    marked_gate_.reset();
}

void Desk::take_before() {
    land();
    send(action::Screenshot{ShotRole::before, state.camera});
}

void Desk::take_after() {
    if (const auto& before = attempt().record().before) {
        fly_to(before->pose, before->camera);
    }
    queue_.push(action::Screenshot{ShotRole::after});
    busy_for(0);
}

void Desk::compare(float before_share) {
    if (const auto& before = attempt().record().before) {
        wipe = before_share;
        state.comparing = true;
        state.brush.in_hand = false;
        marker.reset();
        clear_marks();
        fly_to(before->pose, before->camera);
    }
}

void Desk::choose_joint(JointId joint) {
    state.joint = joint;
    state.painted_joint = joint;
}

void Desk::remember_soon() {
    std::string now = screen_text(state);
    if (now != last_seen_) {
        last_seen_ = std::move(now);
        still_since_ = ImGui::GetTime();
    }
    if (last_seen_ == remembered_) {
        return;
    }
    const double wait = still_since_ + settle_seconds - ImGui::GetTime();
    if (wait > 0) {
        wake_in(wait);
    } else {
        remember();
    }
}

void Desk::remember() {
    remembered_ = screen_text(state);
    try {
        session_->remember_screen(remembered_);
        screen_trouble_.clear();
    } catch (const InputError& error) {
        screen_trouble_ = error.what();
    }
}

void Desk::finish() {
    land();
    while (!queue_.empty()) {
        if (std::holds_alternative<action::Bind>(queue_.front())) {
            queue_.cancel();
        }
        take_up(queue_.pop());
        land();
    }
    remember();
}

std::string Desk::store_trouble() const {
    return queue_.store_trouble().empty() ? screen_trouble_ : queue_.store_trouble();
}

} // namespace weightroom
