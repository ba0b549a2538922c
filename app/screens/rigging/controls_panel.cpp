#include <fmt/core.h>

#include <algorithm>

#include "app/screens/pose_bar.h"
#include "app/screens/rigging/constraint_form.h"
#include "app/screens/rigging/rig_panels.h"
#include "exercises/rigging/joint_roles.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

constexpr float constraint_row_units = 24;
constexpr std::array<float Vec3::*, 3> coordinates{&Vec3::x, &Vec3::y, &Vec3::z};
constexpr std::array<std::string_view, 3> axis_letters{"X", "Y", "Z"};

class ControlsPanel final : public RigPanel {
public:
    explicit ControlsPanel(Desk& desk) : RigPanel(desk), known_(desk.rigging()->constraints.size()) {}

    void draw() override {
        if (lacks_skeleton(desk_)) {
            return;
        }
        joint_at_hand_row(desk_);
        draw_adding();
        draw_constraints();
        if (is_turned_by_ik(desk_.body().skeleton, *desk_.rigging(), joint())) {
            draw_freedom();
        }
        draw_shift();
    }

    void draw_dialogs(const std::filesystem::path& /*folder*/) override { reason_.draw(desk_); }

private:
    JointId joint() const { return desk_.state.joint; }

    void draw_adding() {
        const Button pole{.name = "ik.pole",
                          .label = "With pole",
                          .width = px(86),
                          .on = pole_,
                          .tip = "A second control, which says where the knee or the elbow points"};
        action_button(desk_,
                      {.name = "ik.add",
                       .label = "Add IK",
                       .icon = icon::plus,
                       .width = room() - pole.width - px(10),
                       .tip = "A handle that the limb reaches for. Choose the hand or the foot first.",
                       .why_not = while_working(desk_)},
                      {rigging::AddIk{.joint = joint(), .pole = pole_}});
        ImGui::SameLine(0, px(10));
        pole_ = pole_ != tick_box(pole);
        if (desk_.shows_every_setting()) {
            action_button(
                desk_,
                {.name = "spline.add",
                 .label = "Add spline IK",
                 .icon = icon::plus,
                 .width = room() - px(counter_units + metric::gap),
                 .tip = "Handles on a curve, for a tail or a spine. Choose its last bone first.",
                 .why_not = while_working(desk_)},
                {rigging::AddSplineIk{joint(), spline_bones_, std::clamp(spline_bones_ / 3 + 2, 3, 8)}});
            ImGui::SameLine();
            counter(
                {.name = "spline.bones", .least = 2, .most = 255, .tip = "How many bones follow the curve"},
                spline_bones_);
            action_button(desk_,
                          {.name = "root.add",
                           .label = "Root and centre of gravity",
                           .icon = icon::plus,
                           .tip = "One control that carries everything, and one that carries the body alone",
                           .why_not = while_working(desk_)},
                          {rigging::AddRoot{}});
        }
        std::vector<ConstraintKind> kinds(all_constraint_kinds.begin(), all_constraint_kinds.end());
        std::erase(kinds, ConstraintKind::spline_ik); // It is nothing without its handles.
        std::vector<std::string> titles{"Add a constraint…"};
        for (const ConstraintKind kind : kinds) {
            titles.emplace_back(title_of(kind));
        }
        if (const auto picked = dropdown({.name = "constraint.add",
                                          .options = titles,
                                          .chosen = 0,
                                          .tip = "A rule that moves the joint at hand",
                                          .why_not = desk_.why_not_rig()});
            picked > 0U) {
            desk_.send(action_of({rigging::Constrain{
                .constraint = fresh_constraint(desk_.body().skeleton, joint(), kinds[*picked - 1])}}));
        }
    }

    bool constraint_row(std::size_t index, const Constraint& constraint) {
        const Touch touch = touch_area(fmt::format("constraint.{}", index), {0, px(constraint_row_units)},
                                       summary_of(constraint.kind));
        draw_row_ground(touch, open_ == index);
        Rect row = touch.rect.inset(px(6), 0);
        if (fields_of(constraint.kind).target && !constraint.target) {
            draw_text(row.cut_left(px(18)), icon::alert, {Font::small, colour::warning});
        }
        const std::string_view kind = title_of(constraint.kind);
        draw_text(row.cut_right(text_width(kind, Font::small) + px(8)), kind, {Font::small, colour::muted},
                  Align::right);
        draw_text(row, desk_.body().skeleton[constraint.owner].name, {Font::small});
        space((open_ == index ? 3 : 1) - metric::gap);
        return touch.clicked;
    }

    void draw_constraints() {
        const std::vector<Constraint> all = desk_.rigging()->constraints;
        if (const std::size_t before = std::exchange(known_, all.size()); before != all.size()) {
            // Add IK makes a limb that works already, so only what is yet to be set opens.
            open_ = before + 1 == all.size() && !all.back().target ? std::optional(before) : std::nullopt;
            if (before < all.size() && desk_.state.playback.playhead) {
                come_to_rest(desk_); // A clip that was made without the new control would hide what it does.
            }
        }
        if (!all.empty()) {
            rig_section("Constraints");
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (constraint_row(index, all[index])) {
                open_ = open_ == index ? std::nullopt : std::optional(index);
            }
            if (open_ == index) {
                {
                    const Card card(colour::card, 8);
                    draw_constraint(desk_, index, fields_, reason_);
                }
                keep_in_view(std::exchange(in_view_, open_) != open_);
            }
        }
        space(4);
    }

    void draw_freedom() {
        rig_section("How IK may turn " + desk_.body().skeleton[joint()].name);
        const std::array axes{BoneAxis::x, BoneAxis::y, BoneAxis::z};
        axis_ = choose_word(
                    segments,
                    {.name = "freedom.axis", .width = room() - px(86), .tip = "About this axis of the bone"},
                    axes, axis_)
                    .value_or(axis_);
        const IkFreedom freedom = desk_.rigging()->bones[joint()].ik[static_cast<std::size_t>(axis_)];
        const auto with = [&](auto field, auto value) {
            rigging::SetFreedom set{joint(), axis_, freedom};
            set.freedom.*field = value;
            return RigAction{set};
        };
        ImGui::SameLine(0, px(10));
        if (tick_box({.name = "freedom.lock",
                      .label = "Locked",
                      .on = freedom.locked,
                      .tip = "IK never turns it so"})) {
            desk_.send(action_of(with(&IkFreedom::locked, !freedom.locked)));
        }
        const auto row = [&](Slider spec, float IkFreedom::*field) {
            spec.why_not = freedom.locked ? "This axis is locked." : "";
            live_slider(desk_, spec, freedom.*field, [&](float value) { return with(field, value); });
        };
        const float half = half_of_line();
        row({"freedom.least", "Least", fmt::format("{:.0f}°", freedom.least_degrees), -180, 0, 5, half,
             "How far back from rest"},
            &IkFreedom::least_degrees);
        between_sliders();
        row({"freedom.most", "Most", fmt::format("{:.0f}°", freedom.most_degrees), 0, 180, 5, half,
             "How far on from rest"},
            &IkFreedom::most_degrees);
        row({"freedom.stiffness", "Stiffness", fmt::format("{:.0f}%", 100 * freedom.stiffness), 0, 0.95F,
             0.05F, 0, "A stiffer joint takes less of the bend"},
            &IkFreedom::stiffness);
    }

    void draw_shift() {
        struct Way {
            Vec3 Shift::*part;
            float least;
            float most;
            float step;
            const char* format;
        };
        const float reach = desk_.body().surface.extent / 2;
        const std::array<Way, 3> ways{{{&Shift::move, -reach, reach, reach / 100, "{:.2f}"},
                                       {&Shift::turn, -180, 180, 5, "{:.0f}°"},
                                       {&Shift::scale, 0.1F, 3, 0.05F, "{:.2f}"}}};
        const std::array<std::string, 3> titles{"Move", "Turn", "Scale"};
        rig_section("Pose " + desk_.body().skeleton[joint()].name);
        way_ =
            segments({.name = "shift", .options = titles, .chosen = way_, .tip = "What the sliders do to it"})
                .value_or(way_);
        const Way& way = ways[way_];
        const auto found = desk_.pose().shifts.find(joint());
        const Vec3 now = (found != desk_.pose().shifts.end() ? found->second : Shift{}).*way.part;
        const float width = std::floor((room() - 2 * px(10)) / 3);
        for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
            if (axis > 0) {
                ImGui::SameLine(0, px(10));
            }
            const float value = now.*coordinates[axis];
            pose_slider(desk_,
                        {fmt::format("shift.{}", axis_letters[axis]), axis_letters[axis],
                         fmt::format(fmt::runtime(way.format), std::abs(value) < 0.005F ? 0 : value),
                         way.least, way.most, way.step, width,
                         "A move is along the model's axes, and a turn or a scale along the bone's"},
                        value, [&](Pose& pose, float set) {
                            pose.shifts[joint()].*way.part.*coordinates[axis] = set;
                        });
        }
        if (desk_.shows_every_setting()) {
            action_button(
                desk_,
                {.name = "key_pose",
                 .label = "Key this pose",
                 .icon = icon::camera,
                 .tip = fmt::format("Add it to the clip “{}”, a second after the last", keyed_take_name)},
                {rigging::KeyPose{}});
        }
    }

    std::size_t known_; ///< How many constraints there were in the last frame.
    std::optional<std::size_t> open_;
    std::optional<std::size_t> in_view_;
    bool pole_ = true;
    int spline_bones_ = 4;
    BoneAxis axis_ = BoneAxis::x;
    std::size_t way_ = 0;
    Fields fields_;
    NoteDialog reason_;
};

} // namespace

std::unique_ptr<RigPanel> controls_panel(Desk& desk) {
    return std::make_unique<ControlsPanel>(desk);
}

} // namespace weightroom
