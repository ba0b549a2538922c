#include <fmt/core.h>

#include <algorithm>

#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_panels.h"
#include "exercises/rigging/posture.h"

namespace weightroom {
namespace {

constexpr float foot_row_units = 17;

/// A line for each foot, with a bar for as long as it is down.
void draw_gait_chart(const Desk& desk, const Take& take) {
    std::vector<JointId> feet;
    for (const Footfall& fall : take.footfalls) {
        if (std::ranges::count(feet, fall.joint) == 0) {
            feet.push_back(fall.joint);
        }
    }
    std::ranges::sort(feet); // So that a heel and its toe, which take turns, stand together.
    Rect chart = claim(0, static_cast<float>(feet.size()) * px(foot_row_units));
    tooltip("When each foot is on the ground, from the start of the clip to its end");
    Rect names = chart.cut_left(std::floor(chart.width() * 0.38F));
    const auto x_of = [&](float frame) {
        return chart.min.x +
               chart.width() * frame / static_cast<float>(std::max<std::size_t>(take.frames.size() - 1, 1));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(chart.min, chart.max, colour::bar, px(3));
    for (const JointId foot : feet) {
        const Rect row = names.cut_top(px(foot_row_units));
        draw_text(row, desk.body().skeleton[foot].name, {Font::small, colour::muted});
        for (const Footfall& fall : take.footfalls) {
            if (fall.joint == foot) {
                list.AddRectFilled({x_of(static_cast<float>(fall.first)), row.min.y + px(3)},
                                   {x_of(static_cast<float>(fall.last)), row.max.y - px(3)}, colour::accent,
                                   px(2));
            }
        }
    }
    if (const auto& playhead = desk.state.playback.playhead; desk.clips().take_at(playhead).get() == &take) {
        const float x = x_of(std::min(playhead->seconds, take.seconds()) * take.frames_per_second);
        list.AddLine({x, chart.min.y}, {x, chart.max.y}, colour::text, px(1));
    }
}

class WalkPanel final : public RigPanel {
public:
    using RigPanel::RigPanel;

    void draw() override {
        if (lacks_skeleton(desk_)) {
            return;
        }
        const std::shared_ptr<const Rigging> rigging = desk_.rigging();
        const auto take = take_named(*rigging, gait_take_name);
        if (!rigging->gait || !take) {
            action_button(desk_,
                          {.name = "walk.make",
                           .label = "Make a walk",
                           .icon = icon::play,
                           .look = Look::primary,
                           .tip = "It becomes a clip, and an export has it",
                           .why_not = while_working(desk_)},
                          {rigging::Walk{}});
            rig_note(
                "Every limb that stands on the ground is taken for a leg. The body travels, and IK holds "
                "each foot where it lands.");
            return;
        }
        draw_settings(*rigging->gait);
        rig_section("Feet on the ground");
        draw_gait_chart(desk_, *take);
    }

private:
    void draw_settings(const Gait& gait) {
        const auto with = [&](auto field, auto value) {
            rigging::Walk changed{gait};
            changed.gait.*field = value;
            return RigAction{changed};
        };
        if (const auto pattern =
                choose_word(segments, {.name = "walk.pattern", .tip = "Which legs step together"},
                            all_gait_patterns, gait.pattern)) {
            desk_.send(action_of(with(&Gait::pattern, *pattern)));
        }
        const auto row = [&](const Slider& spec, float Gait::*field) {
            live_slider(desk_, spec, gait.*field, [&](float value) { return with(field, value); });
        };
        const auto percent = [](float share) { return fmt::format("{:.0f}%", 100 * share); };
        row({"walk.stride", "Stride", percent(gait.stride), 0, 2, 0.05F, 0,
             "How far the body goes in one cycle, against a leg's length"},
            &Gait::stride);
        row({"walk.lift", "Lift", percent(gait.lift), 0, 0.5F, 0.01F, 0,
             "How high a foot is raised, likewise"},
            &Gait::lift);
        row({"walk.duty",
             gait.pattern == GaitPattern::wave ? "Least time on the ground" : "Time on the ground",
             percent(gait.duty), 0.25F, 0.95F, 0.01F, 0,
             "The share of a cycle for which each foot is down. A wave lifts only one at a time, whatever "
             "this says."},
            &Gait::duty);
        row({"walk.seconds", "One cycle", fmt::format("{:.1f} s", gait.seconds), 0.3F, 4, 0.1F, 0,
             "How long it takes every foot to step once"},
            &Gait::seconds);
        if (tick_box({.name = "walk.plant_feet",
                      .label = "Plant the feet with IK",
                      .height_units = 22,
                      .on = gait.plant_feet,
                      .tip = "Without it the legs only swing from the body"})) {
            desk_.send(action_of(with(&Gait::plant_feet, !gait.plant_feet)));
        }
    }
};

} // namespace

std::unique_ptr<RigPanel> walk_panel(Desk& desk) {
    return std::make_unique<WalkPanel>(desk);
}

} // namespace weightroom
