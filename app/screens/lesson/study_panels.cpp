#include "app/screens/lesson/study_panels.h"

#include <algorithm>

#include "app/screens/joint_mover.h"
#include "app/screens/lesson/goal_cards.h"
#include "app/screens/lesson/setups_view.h"
#include "app/screens/lesson/weight_sum.h"
#include "app/screens/viewport_notes.h"
#include "exercises/goals.h"

namespace weightroom {
namespace {

bool asks_for(const LessonStep& step, Quantity quantity) {
    return step.goal && std::ranges::any_of(step.goal->targets, [&](const Target& target) {
               return target.of == quantity && target.bounded();
           });
}

/// Where the bone of a misplaced joint ends, and where it would if the joint were in its place.
void draw_course(const LessonDesk& desk, const PictureFrame& frame, const Figure& figure) {
    const Attempt& attempt = desk.attempt();
    const Skeleton& skeleton = desk.body().skeleton;
    const JointId joint = attempt.movements().front().joint;
    const Vec3 tip = mean_tip(skeleton[joint]);
    const auto wanted = frame.pixel_of(on_course(attempt, tip, desk.pose()));
    const auto found = frame.pixel_of(transform_point(figure.matrices[joint], tip));
    if (!wanted || !found || length(*wanted - *found) < px(14)) {
        return;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(*found, *wanted, faded(colour::bar, 0.7F), px(4));
    list.AddLine(*found, *wanted, colour::warning, px(2));
    list.AddCircleFilled(*found, px(4), colour::warning);
    list.AddCircle(*wanted, px(8), faded(colour::bar, 0.7F), 0, px(5));
    list.AddCircle(*wanted, px(8), colour::warning, 0, px(2.5F));
    const bool above = wanted->y < found->y;
    draw_tag(*wanted + ImVec2(0, px(above ? -14 : 14)), {0.5F, above ? 1.0F : 0.0F},
             "The bone should end here", {Font::label, colour::warning});
}

/// Where a goal asks for a joint to be brought. A marker's place is for the learner to find.
void draw_places_to_reach(const Attempt& attempt, const Goal& goal, const PictureFrame& frame) {
    for (const Target& target : goal.targets) {
        const auto at = target.place && !target.marker && goal.after.empty()
                            ? frame.pixel_of(place_of(target, attempt))
                            : std::nullopt;
        if (at) {
            ImGui::GetWindowDrawList()->AddCircle(*at, px(10), faded(colour::bar, 0.7F), 0, px(5));
            ImGui::GetWindowDrawList()->AddCircle(*at, px(10), colour::warning, 0, px(2.5F));
            draw_tag(*at - ImVec2(0, px(16)), {0.5F, 1}, "Reach here", {Font::label, colour::warning});
        }
    }
}

class Panels final : public StudyPanels {
public:
    Panels(LessonDesk& desk, Graphics graphics)
        : desk_(desk), meter_(desk), mover_(desk, {}), unread_(desk.attempt().step_at_hand()) {
        if (setups_of(desk.attempt()).size() > 1) {
            setups_.emplace(desk, graphics);
        }
        if (const auto vertex = watched_vertex(desk.attempt())) {
            sum_.emplace(desk, *vertex);
        }
    }

    void update() override {
        const LessonStep* at_hand = desk_.attempt().step_at_hand();
        // Pass over the steps of the loop, which need no Continue.
        while (unread_ != nullptr && unread_ != at_hand && is_loop_step(*unread_)) {
            go_on();
        }
        if (at_hand != nullptr && (unread_ == nullptr || at_hand < unread_)) {
            unread_ = at_hand;
        }
        if (std::exchange(begun_, unread_) != unread_ && unread_ != nullptr && unread_ == at_hand) {
            begin(*unread_);
        }
        desk_.step_being_read = unread_;
        mover_.update();
        desk_.mode = mover_.on() ? &mover_ : nullptr;
        if (setups_) {
            setups_->readings = pane_readings();
            setups_->update(desk_.state.comparing && comparison() != nullptr);
        }
    }

    const LessonStep* step_on_screen() const override { return unread_; }

    void draw_step(const LessonStep& step) override {
        if (is_done(desk_.attempt(), step)) {
            desk_.state.reply.clear(); // The card has it.
            if (draw_finished(desk_, meter_, step)) {
                go_on();
                busy_for(0);
            }
        } else if (step.goal) {
            draw_goal(desk_, meter_, step);
        } else {
            draw_question(desk_, step);
        }
    }

    void draw_tools() override {
        const Lesson& lesson = desk_.attempt().lesson();
        if (sum_ && desk_.attempt().record().bound) {
            if (lesson.allows(Tool::table)) {
                sum_->draw_sliders();
            }
            sum_->draw_terms();
            space(4);
        }
        if (lesson.allows(Tool::joints)) {
            draw_mover();
        }
        if (setups_) {
            setups_->draw_list(comparison() != nullptr);
        }
        if (lesson.study && desk_.attempt().record().bound && !desk_.state.comparing) {
            for (const Target& target : lesson.study->readings) {
                meter_.draw(target);
            }
        }
    }

    void draw_over(const PictureFrame& frame, const Figure& figure) const override {
        const Attempt& attempt = desk_.attempt();
        if (!attempt.record().bound) {
            return;
        }
        if (setups_) {
            setups_->draw_over(frame, figure);
        }
        if (sum_) {
            sum_->draw_over(frame, figure);
        }
        if (unread_ != nullptr && unread_->goal && !is_done(attempt, *unread_)) {
            draw_places_to_reach(attempt, *unread_->goal, frame);
        }
        if (attempt.lesson().variant(attempt.seed()).misplaced != Vec3{}) {
            draw_course(desk_, frame, figure);
        }
    }

    CompareView* comparison() override {
        return setups_ && !desk_.attempt().record().after ? &*setups_ : nullptr;
    }

private:
    void go_on() {
        const std::vector<LessonStep>& steps = desk_.attempt().lesson().steps;
        unread_ = unread_ == &steps.back() ? nullptr : unread_ + 1;
    }

    void begin(const LessonStep& step) {
        if (!step.joint.empty()) {
            desk_.choose_joint(turn_of({.joint = step.joint}, desk_.attempt()).joint);
        }
        if (const Staging staging = staging_of(step); staging.camera || staging.rest) {
            desk_.fly_to(staging.rest ? Pose{} : desk_.pose(),
                         staged_camera(desk_.attempt(), step).value_or(desk_.state.camera));
        }
        if (&step != desk_.attempt().lesson().steps.data() && std::prev(&step)->goal) {
            desk_.clear_marks();
            if (step.kind == Step::fix && std::prev(&step)->edits && staging_of(*std::prev(&step)).rest) {
                desk_.fly_to(
                    desk_.attempt().opening_camera()); // The goal's close-up would miss the movement.
            }
        }
        if (asks_for(step, Quantity::offset)) {
            desk_.state.in_hand.reset();
        }
    }

    /// Those that the goal on screen only shows, or else the study's own.
    std::vector<const Target*> pane_readings() const {
        std::vector<const Target*> readings;
        const auto gather = [&](const std::vector<Target>& targets) {
            for (const Target& target : targets) {
                const Depends depends = dependence_of(target.of);
                if (!target.bounded() && (depends == Depends::on_pose || depends == Depends::on_weights)) {
                    readings.push_back(&target);
                }
            }
        };
        if (unread_ != nullptr && unread_->goal) {
            gather(unread_->goal->targets);
        }
        if (readings.empty()) {
            gather(desk_.attempt().lesson().study->readings);
        }
        return readings;
    }

    /// Where a goal asks for a joint to be moved, that waits for its step.
    std::string_view why_not_move() const {
        const std::vector<LessonStep>& steps = desk_.attempt().lesson().steps;
        const auto first = std::ranges::find_if(
            steps, [](const LessonStep& step) { return asks_for(step, Quantity::offset); });
        return first != steps.end() && unread_ != nullptr && unread_ < &*first
                   ? "This opens at a later step. First see what the weights can do."
                   : desk_.why_not_edit();
    }

    void square_view(std::string_view name, std::string_view label, float yaw_degrees, float width) {
        Camera camera = desk_.state.camera;
        camera.yaw_degrees = yaw_degrees;
        camera.pitch_degrees = 0;
        if (button({.name = name,
                    .label = label,
                    .icon = icon::frame,
                    .width = width,
                    .tip = "Look squarely from there. A drag never moves a joint toward you or away."})) {
            desk_.fly_to(camera);
        }
    }

    void draw_mover() {
        section_label("Skeleton");
        if (button(mover_.switch_button(room(), why_not_move()))) {
            if (mover_.on()) {
                mover_.stop();
            } else {
                desk_.fly_to(Pose{}, desk_.state.camera);
                desk_.land();
                mover_.start();
            }
        }
        if (mover_.on()) {
            const float width = share_of_line(2);
            square_view("move.front", "Front", 0, width);
            ImGui::SameLine();
            square_view("move.side", "Side", on_right_side(desk_.attempt()) ? -90 : 90, width);
            paragraph("Drag a joint across the picture, or nudge it with the arrow keys. Its twin follows.",
                      {Font::small, colour::muted});
        }
    }

    LessonDesk& desk_;
    Meter meter_;
    JointMover mover_;
    std::optional<SetupsView> setups_;
    std::optional<WeightSum> sum_;
    const LessonStep* unread_;          ///< The first step that the learner has not gone on from.
    const LessonStep* begun_ = unread_; ///< The last that has had its camera.
};

} // namespace

std::unique_ptr<StudyPanels> make_study_panels(LessonDesk& desk, Graphics graphics) {
    return std::make_unique<Panels>(desk, graphics);
}

} // namespace weightroom
