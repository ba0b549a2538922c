#include <fmt/core.h>

#include <algorithm>

#include "app/screens/pose_bar.h"
#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_panels.h"
#include "app/screens/rigging/sculptor.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

/// The morph targets of rigid parts, such as a robot's face, but for those that share a slider with the
/// skin's.
std::vector<BlendShape> shapes_of_props(const Desk& desk) {
    std::vector<BlendShape> shapes;
    const std::shared_ptr<const Outfit> outfit = desk.outfit();
    for (const Prop& prop : outfit ? std::span(outfit->props) : std::span<const Prop>()) {
        for (std::size_t target = 0; target < prop.morph_names.size(); ++target) {
            const std::string& name = prop.morph_names[target];
            if (!shape_named(*desk.rigging(), name) &&
                std::ranges::count(shapes, name, &BlendShape::name) == 0) {
                shapes.push_back({.name = name,
                                  .from_file = true,
                                  .usual_amount = prop.morph_targets[target].default_weight});
            }
        }
    }
    return shapes;
}

class ShapesPanel final : public RigPanel {
public:
    explicit ShapesPanel(Desk& desk) : RigPanel(desk), known_(desk.rigging()->shapes.size()) {
        for (const auto& shape : desk.rigging()->shapes) {
            sculptor_.shape = shape->driver && !shape->from_file ? shape->name : sculptor_.shape;
        }
    }

    void draw() override {
        const std::shared_ptr<const Rigging> rigging = desk_.rigging();
        const BlendShapes& shapes = rigging->shapes;
        if (std::exchange(known_, shapes.size()) < shapes.size()) {
            sculptor_.shape = shapes.back()->name;
            sculptor_.on = shapes.back()->vertices.empty(); // A new one is there to be sculpted.
        }
        const auto chosen = shape_named(*rigging, sculptor_.shape);
        if (sculptor_.on &&
            (!chosen || desk_.state.playback.playhead || desk_.state.in_hand || desk_.state.comparing)) {
            sculptor_.stop();
        }
        const std::vector<float> amounts = posture_of(desk_.body().skeleton, *rigging, desk_.pose()).amounts;
        draw_adding();
        if (chosen) {
            draw_sculpting(*shapes[*chosen], amounts[*chosen]);
        }
        const std::vector<BlendShape> of_props = shapes_of_props(desk_);
        rig_section("Shapes");
        if (shapes.empty() && of_props.empty()) {
            rig_note(
                "This model has none yet. Pose a joint and press Corrective, or press Shape for one with a "
                "slider.");
        }
        for (std::size_t index = 0; index < shapes.size(); ++index) {
            draw_shape(*shapes[index], amounts[index]);
        }
        for (const BlendShape& shape : of_props) {
            const auto slider = desk_.pose().sliders.find(shape.name);
            draw_shape(shape, slider != desk_.pose().sliders.end() ? slider->second : 0);
        }
    }

    PictureMode* mode() override { return sculptor_.on ? &sculptor_ : nullptr; }
    void put_down() override { sculptor_.stop(); }

private:
    void draw_adding() {
        const Skeleton& skeleton = desk_.body().skeleton;
        if (!skeleton.joints.empty()) {
            joint_at_hand_row(desk_);
        }
        const auto clicked = button_pair(
            desk_,
            {.name = "shape.corrective",
             .label = "Corrective",
             .icon = icon::plus,
             .tip = "A shape that comes on as the joint at hand turns to where it is now",
             .why_not = skeleton.joints.empty() ? "A joint drives a corrective, and there is none."
                                                : while_working(desk_)},
            {.name = "shape.add",
             .label = "Shape",
             .icon = icon::plus,
             .tip = "A shape with a slider",
             .why_not = while_working(desk_)});
        if (clicked) {
            clear_picture(desk_);
            desk_.send(action_of({rigging::AddShape{.joint = *clicked == 0 ? std::optional(desk_.state.joint)
                                                                           : std::nullopt}}));
        }
    }

    /// Goes to a pose in which the shape is wholly on.
    void turn_on(const BlendShape& shape) {
        Pose pose = desk_.pose();
        if (shape.driver) {
            pose.set(shape.driver->joint, shape.driver->axis, shape.driver->degrees);
        } else {
            pose.sliders[shape.name] = 1;
        }
        desk_.fly_to(pose, desk_.state.camera);
    }

    void draw_sculpting(const BlendShape& shape, float amount) {
        rig_section(shape.name);
        const float half = share_of_line(2);
        if (rig_button(desk_, {.name = "sculpt",
                               .label = "Sculpt",
                               .icon = icon::brush,
                               .width = half,
                               .on = sculptor_.on,
                               .tip = sculptor_.on ? "Back to posing (Esc)"
                                                   : "Change this shape on the posed skin"})) {
            clear_picture(desk_);
            sculptor_.on = !sculptor_.on;
            if (sculptor_.on && amount < 1) {
                turn_on(shape);
            }
        }
        ImGui::SameLine();
        sculptor_.mode = choose_word(dropdown, {.name = "sculpt.mode", .tip = "What a stroke does"},
                                     all_sculpt_modes, sculptor_.mode)
                             .value_or(sculptor_.mode);
        const float width = half_of_line();
        slider({.name = "sculpt.size",
                .label = "Size",
                .value_text = fmt::format("{:.1f}×", sculptor_.size),
                .least = Brush::smallest,
                .most = Brush::largest,
                .step = 0.1F,
                .width = width,
                .tip = "The brush's radius"},
               sculptor_.size);
        between_sliders();
        percent_slider({.name = "sculpt.strength",
                        .label = "Strength",
                        .width = width,
                        .tip = "How much one stroke does"},
                       sculptor_.strength);
        const auto clicked = button_pair(
            desk_, {.name = "shape.mirror", .label = "Mirror", .tip = "Make the same for the other side"},
            {.name = "shape.remove", .label = "Remove", .tip = "Take this shape away"});
        if (clicked) {
            desk_.send(action_of(*clicked == 0 ? RigAction{rigging::MirrorShape{shape.name}}
                                               : RigAction{rigging::RemoveShape{shape.name}}));
        }
    }

    void draw_shape(const BlendShape& shape, float amount) {
        const float value = shape.usual_amount + amount;
        const std::string driven =
            shape.driver ? fmt::format("{} drives it, and has it wholly on at {:.0f}°.",
                                       desk_.body().skeleton[shape.driver->joint].name, shape.driver->degrees)
                         : "";
        pose_slider(desk_,
                    {.name = "slider." + shape.name,
                     .label = shape.name,
                     .value_text = fmt::format("{:.0f}%", 100 * value),
                     .step = 0.05F,
                     .width = room() - px(metric::control + metric::gap),
                     .tip = "How much of it is on",
                     .why_not = driven},
                    value,
                    [&](Pose& pose, float set) { pose.sliders[shape.name] = set - shape.usual_amount; });
        ImGui::SameLine();
        if (button({.name = "shape.choose." + shape.name,
                    .icon = icon::brush,
                    .look = Look::quiet,
                    .on = sculptor_.shape == shape.name,
                    .tip = "Choose it to sculpt, mirror or remove",
                    .why_not = shape.from_file ? "It came with the file, and stays as it is." : ""})) {
            sculptor_.stop();
            sculptor_.shape = sculptor_.shape == shape.name ? "" : shape.name;
        }
    }

    std::size_t known_; ///< How many shapes there were in the last frame.
    Sculptor sculptor_{desk_};
};

} // namespace

std::unique_ptr<RigPanel> shapes_panel(Desk& desk) {
    return std::make_unique<ShapesPanel>(desk);
}

} // namespace weightroom
