#include "app/screens/lesson/lesson_desk.h"

#include <algorithm>

#include "exercises/mending.h"
#include "exercises/movements.h"
#include "exercises/sights.h"
#include "exercises/study.h"

namespace weightroom {
namespace {

constexpr double sweep_seconds = 1.5;

ScreenState first_screen(const Attempt& attempt) {
    ScreenState state = opening_state(attempt.opening_camera(), attempt.body().skeleton);
    state.limit = attempt.record().limit;
    state.bones = !attempt.lesson().study || attempt.lesson().study->bones;
    if (const auto movement = attempt.movement()) {
        state.joint = state.painted_joint = movement->joint;
    }
    return state;
}

bool tools_open_at_fix(const Lesson& lesson) {
    const auto first = std::ranges::find_if(lesson.steps, &LessonStep::edits);
    return first != lesson.steps.end() && first->kind == Step::fix;
}

/// The view that colours what the sight marks, if it is a fault that a pose hardly shows.
std::optional<View> view_for(const Attempt& attempt, const Sight& sight) {
    for (const Finding* fault : faults_to_mend(attempt)) {
        if (vertices_of(attempt.body().surface, fault->points) == sight.vertices) {
            return own_view(fault->kind);
        }
    }
    return std::nullopt;
}

} // namespace

LessonDesk::LessonDesk(std::unique_ptr<Session> session, Photographer photographer)
    : Desk(*session, decider_for(*session, std::move(photographer)), first_screen(session->attempt())),
      session_(std::move(session)),
      movement_(attempt().movement()) {
    copy_shot_weights();
    leave_what_is_closed();
}

std::string_view LessonDesk::why_not_pose() const {
    return attempt().record().bound ? "" : "Bind the skin first. Until then nothing follows the bones.";
}

std::string_view LessonDesk::why_not_edit() const {
    const LessonStep* step = attempt().step_at_hand();
    if (tools().empty()) {
        return "This lesson is done by looking, and has no tools.";
    }
    return step == nullptr || step->edits || (step_being_read != nullptr && step_being_read->edits) ? ""
           : tools_open_at_fix(attempt().lesson())
               ? "The tools open at the Fix step, once you have posed the joint and spotted a fault."
               : "This step needs no tool. They open when one does.";
}

std::string_view LessonDesk::tools_note() const {
    return tools_open_at_fix(attempt().lesson()) ? "from the Fix step" : "not needed in this step";
}

Skinning LessonDesk::skinning() const {
    return skinning_of(attempt());
}

Pose LessonDesk::driven(Pose pose) const {
    return driven_pose(attempt(), std::move(pose));
}

std::string_view LessonDesk::why_not_view(View view) const {
    if (view != View::shaded && !attempt().record().bound) {
        return "There are no weights to show until the skin is bound.";
    }
    return attempt().locked(view)
               ? "This view would give the fault away. It opens once the Spot step is done."
               : "";
}

std::string LessonDesk::doing(const Action& action) const {
    if (const auto* wrapped = std::get_if<action::Rigging>(&action)) {
        return doing_to_rig(*wrapped->action);
    }
    if (is_one_of<action::Switch, action::MoveJoint>(action)) {
        return "Binding…";
    }
    return std::holds_alternative<action::Bind>(action)    ? "Binding, and trying every joint…"
           : std::holds_alternative<action::Plant>(action) ? "Planting a fault…"
                                                           : "Working, and checking the gates…";
}

std::string_view LessonDesk::pointer_advice() const {
    if (mode != nullptr) {
        return "Drag a joint to move it · Right-drag orbits";
    }
    return attempt().step() == Step::spot ? "Click where the skin looks wrong · Right-drag orbits" : "";
}

void LessonDesk::place_marker(const std::optional<Hit>& hit) {
    if (hit && state.playback.playhead && attempt().step() == Step::spot) {
        say("A fault is spotted in a pose that you make, and not in a clip. Sweep the joint, then click.");
        return;
    }
    marker = hit;
    if (hit) {
        marked_.clear(); // The learner has moved on, and the dots would hide the weights.
    }
    naming_fault = hit && (naming_fault || attempt().step() == Step::spot);
}

void LessonDesk::leave_what_is_closed() {
    state.view = attempt().locked(state.view) ? View::shaded : state.view;
    state.comparing = state.comparing && (attempt().record().before || attempt().lesson().study);
}

void LessonDesk::take_up(const Handled& handled) {
    const Outcome& outcome = handled.outcome;
    const bool restarted = is_one_of<action::Bind, action::Plant>(handled.action) && outcome.accepted();
    if (outcome.checkpoint || !outcome.step.empty()) {
        marked_.clear();
        state.comparing = false;
    }
    if (restarted || !outcome.shots.empty()) {
        copy_shot_weights();
    }
    if (const auto movement = attempt().movement();
        std::exchange(movement_, movement) != movement && movement) {
        // Whoever has chosen a joint for the brush may try another movement without losing it.
        state.joint = movement->joint;
        if (attempt().movements().size() < 2) {
            state.painted_joint = movement->joint;
        }
        if (restarted) {
            fly_to(attempt().bench().pose(), attempt().opening_camera());
        }
    }
    leave_what_is_closed();
    if (outcome.sight) {
        take_up_sight(*outcome.sight, outcome.tone == Tone::success);
    }
    if (!outcome.shots.empty() && outcome.shots.back().role == ShotRole::after) {
        compare();
    }
}

void LessonDesk::take_up_sight(const Sight& sight, bool found_by_learner) {
    marked_gate_.reset();
    marked_ = sight.vertices;
    marker.reset();
    if (const auto view = view_for(attempt(), sight); view && why_not_view(*view).empty()) {
        state.view = *view;
        marked_.resize(found_by_learner ? 0 : marked_.size()); // Dots would only hide its colour.
    } else if (!found_by_learner && attempt().step() == Step::spot) {
        state.view = View::shaded;
    }
    // Any other lesson's text counts on its own joint being in the brush.
    if (attempt().lesson().needs_model()) {
        state.painted_joint = sight.joint.value_or(state.painted_joint);
    }
    // Whoever found the place is already looking at it.
    if (!found_by_learner || sight.pose != attempt().bench().pose()) {
        fly_to(sight.pose, sight.camera);
    }
}

void LessonDesk::copy_shot_weights() {
    const auto copy = [&](const std::optional<Shot>& shot) {
        return shot ? std::make_shared<const Weights>(attempt().weights_in(*shot)) : nullptr;
    };
    shot_weights_ = {copy(attempt().record().before), copy(attempt().record().after)};
}

const std::shared_ptr<const Weights>& LessonDesk::weights_in(ShotRole role) const {
    const auto& copied = shot_weights_[static_cast<std::size_t>(role)];
    const bool taken =
        (role == ShotRole::before ? attempt().record().before : attempt().record().after).has_value();
    return taken && copied ? copied : attempt().bench().shared_weights();
}

void LessonDesk::show_as_in(Stage& stage, ShotRole role, const Pose& pose, const Shading& shading) const {
    const Workbench pictured = role == ShotRole::before ? bench().at_start() : bench();
    stage.equip(pictured.shared_rigging());
    stage.set(pictured.body(), weights_in(role), among_first(pose, pictured.body().skeleton.size()), shading);
}

void LessonDesk::sweep(std::optional<Turn> turn) {
    turn = turn ? turn : movement_;
    if (!turn) {
        return;
    }
    land();
    const Pose to = swept(attempt(), pose(), *turn);
    Pose from = to;
    from.set(turn->joint, turn->axis, 0);
    // The camera is the learner's, until the movement changes to one that the lesson looks at from elsewhere.
    const Camera camera = camera_for(attempt(), *turn);
    if (movement_ && camera != camera_for(attempt(), *movement_)) {
        state.camera = camera;
    }
    if (std::exchange(movement_, turn) != turn) {
        state.joint = turn->joint;
    }
    take_off({{from, state.camera},
              {to, state.camera},
              ImGui::GetTime(),
              sweep_seconds,
              action::Sweep{turn->joint, turn->axis}});
}

void LessonDesk::show_gate(const Gate& gate) {
    put_marks_away();
    marked_gate_ = gate.kind;
    marked_.clear();
    state.comparing = false;
    state.painted_joint = gate.sight.joint.value_or(state.painted_joint);
    fly_to(gate.sight.pose, gate.sight.camera);
}

std::span<const VertexId> LessonDesk::marked() const {
    for (const Gate& gate : attempt().record().gates) {
        if (gate.kind == marked_gate_ && !gate.holds) {
            return gate.sight.vertices;
        }
    }
    return marked_;
}

void LessonDesk::clear_marks() {
    marked_.clear();
    marked_gate_.reset();
}

void LessonDesk::send_if_meant(Action action) {
    if (!step_just_changed) {
        send(std::move(action));
    }
}

void LessonDesk::take_before() {
    land();
    send(action::Screenshot{ShotRole::before, state.camera, state.view});
}

void LessonDesk::take_after() {
    if (const auto& before = attempt().record().before) {
        fly_to(before->pose, before->camera);
    }
    send_in_flight(action::Screenshot{ShotRole::after});
}

void LessonDesk::compare(float before_share) {
    if (const auto& before = attempt().record().before) {
        wipe = before_share;
        start_comparing(*this);
        clear_marks();
        fly_to(before->pose, before->camera);
    }
}

} // namespace weightroom
