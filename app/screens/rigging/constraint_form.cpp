#include "app/screens/rigging/constraint_form.h"

#include <fmt/core.h>

#include "exercises/rigging/rig_editing.h"

namespace weightroom {
namespace {

class ConstraintForm {
public:
    ConstraintForm(Desk& desk, std::size_t index, Fields& fields)
        : desk_(desk),
          fields_(fields),
          index_(static_cast<int>(index)),
          was_(desk.rigging()->constraints[index]),
          has_(fields_of(was_.kind)) {}

    void draw(NoteDialog& reason) {
        if (has_.chain) {
            draw_switch();
        }
        if (has_.target) {
            joint_row("Target", "constraint.target", "The joint that it goes by", &Constraint::target);
        }
        if (has_.pole) {
            draw_pole();
        }
        if (has_.chain) {
            int chain = was_.chain;
            row_label("Chain");
            if (counter({.name = "constraint.chain",
                         .most = 255,
                         .tip = "How many bones it turns, from its owner up"},
                        chain)) {
                set(&Constraint::chain, chain);
            }
        }
        draw_measures();
        draw_aim();
        value_slider({.name = "constraint.influence",
                      .label = "Influence",
                      .value_text = fmt::format("{:.0f}%", was_.influence * 100),
                      .step = 0.05F,
                      .tip = "How much of it applies"},
                     &Constraint::influence);
        if (note_box("constraint.reason", was_.reason, "Why does the rig have it?")) {
            reason.open(
                constraint_title(desk_.body().skeleton, was_),
                "Say why the rig has this constraint. It goes into the rig summary, for the animator.",
                was_.reason, [index = index_, constraint = was_](std::string text) mutable {
                    constraint.reason = std::move(text);
                    return RigAction{rigging::Constrain{index, constraint}};
                });
        }
        action_button(desk_,
                      {.name = "constraint.remove",
                       .label = "Remove",
                       .icon = icon::close,
                       .look = Look::quiet,
                       .height_units = 24,
                       .tip = "Its handles stay",
                       .why_not = while_working(desk_)},
                      {rigging::RemoveConstraint{index_}});
    }

private:
    template <typename Value>
    RigAction with(Value Constraint::*field, const Value& value) const {
        Constraint changed = was_;
        changed.*field = value;
        return {rigging::Constrain{index_, changed}};
    }
    template <typename Value>
    void set(Value Constraint::*field, const Value& value) {
        desk_.hold_rigging(with(field, value)); // So that a second change builds on the first.
        desk_.release_rigging();
    }
    template <typename Value>
    void set_if(Value Constraint::*field, const std::optional<Value>& value) {
        if (value) {
            set(field, *value);
        }
    }

    void value_slider(const Slider& spec, float Constraint::*field) {
        live_slider(desk_, spec, was_.*field, [&](float value) { return with(field, value); });
    }

    void joint_row(std::string_view label, std::string_view name, std::string_view tip,
                   std::optional<JointId> Constraint::*field) {
        row_label(label);
        if (const auto picked =
                joint_or_none(desk_.body().skeleton, was_.*field, {.name = name, .tip = tip})) {
            set(field, picked->joint);
        }
    }

    void draw_switch() {
        const std::array<std::string, 2> ways{"FK", "IK"};
        const bool whole = was_.influence == 0 || was_.influence == 1;
        row_label("Moves by");
        if (const auto way =
                segments({.name = "constraint.switch",
                          .options = ways,
                          .chosen = whole ? std::optional<std::size_t>(was_.influence) : std::nullopt,
                          .tip = "Its joints' own angles, or its handle. The limb does not jump."})) {
            desk_.send(action_of({rigging::SwitchIk{index_, *way == 1}}));
        }
    }

    void draw_pole() {
        joint_row("Pole", "constraint.pole", "What the limb bends toward", &Constraint::pole);
        if (!was_.pole) {
            action_button(desk_,
                          {.name = "constraint.add_pole",
                           .label = "Add a pole",
                           .icon = icon::plus,
                           .tip = "A new control, on the side that the limb is meant to bend to"},
                          {rigging::AddPole{index_}});
            return;
        }
        value_slider({.name = "constraint.pole_angle",
                      .label = "Pole angle",
                      .value_text = fmt::format("{}°", std::lround(was_.pole_degrees)),
                      .least = -180,
                      .most = 180,
                      .step = 5,
                      .tip = "Turns the limb about the line from its root to its handle"},
                     &Constraint::pole_degrees);
    }

    void draw_measures() {
        if (has_.space) {
            row_label("Space");
            set_if(&Constraint::space, choose_word(segments,
                                                   {.name = "constraint.space",
                                                    .tip = "In the world, or from the bone's own rest"},
                                                   all_constraint_spaces, was_.space));
        }
        if (has_.axes) {
            row_label("Axes");
            std::array<bool, 3> axes = was_.axes;
            for (std::size_t axis = 0; axis < axes.size(); ++axis) {
                const std::string label = spelt_out(name_of(all_bone_axes[axis]));
                if (axis > 0) {
                    ImGui::SameLine(0, px(14));
                }
                axes[axis] = axes[axis] != tick_box({.name = "constraint.axis." + label,
                                                     .label = label,
                                                     .on = axes[axis],
                                                     .tip = "Whether it applies along this axis"});
            }
            if (axes != was_.axes) {
                set(&Constraint::axes, axes);
            }
        }
        if (has_.range) {
            constexpr std::string_view tip = "For X, Y and Z. Click to type others.";
            row_label("Least");
            set_if(&Constraint::least, fields_.place(desk_, "constraint.least", was_.least, tip));
            row_label("Most");
            set_if(&Constraint::most, fields_.place(desk_, "constraint.most", was_.most, tip));
        }
    }

    void draw_aim() {
        if (has_.track) {
            row_label("Points");
            set_if(&Constraint::track, choose_word(dropdown,
                                                   {.name = "constraint.track",
                                                    .tip = "The bone's axis that points at the target"},
                                                   all_bone_axes, was_.track));
        }
        if (has_.up) {
            row_label("Up");
            set_if(
                &Constraint::up,
                choose_word(dropdown, {.name = "constraint.up", .tip = "The bone's axis that is kept upward"},
                            std::array{BoneAxis::x, BoneAxis::y, BoneAxis::z}, was_.up));
        }
        if (has_.offset) {
            row_label("Offset");
            set_if(&Constraint::offset, fields_.number(desk_, "constraint.offset", was_.offset,
                                                       "How far above the target it stays"));
        }
    }

    Desk& desk_;
    Fields& fields_;
    int index_;
    Constraint was_;
    ConstraintFields has_;
};

} // namespace

void draw_constraint(Desk& desk, std::size_t index, Fields& fields, NoteDialog& reason) {
    ConstraintForm(desk, index, fields).draw(reason);
}

} // namespace weightroom
