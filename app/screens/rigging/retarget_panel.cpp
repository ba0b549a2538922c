#include <fmt/core.h>

#include <algorithm>

#include "app/screens/rigging/motion_chooser.h"
#include "app/screens/rigging/motion_notes.h"
#include "app/screens/rigging/rig_form.h"
#include "app/screens/rigging/rig_panels.h"
#include "assets/characters/characters.h"
#include "engine/motion/stress.h"
#include "exercises/rigging/rig_editing.h"

namespace weightroom {
namespace {

class RetargetPanel final : public RigPanel {
public:
    using RigPanel::RigPanel;

    void draw() override {
        if (lacks_skeleton(desk_)) {
            return;
        }
        const std::shared_ptr<const Rigging> rigging = desk_.rigging();
        const std::optional<Borrowing>& borrowing = rigging->borrowing;
        if (desk_.shows_every_setting() || !borrowing) {
            draw_sources(borrowing);
        }
        if (!borrowing) {
            rig_note(
                "The motion is fitted to this skeleton, whatever its size, its rest pose and its names.");
        } else {
            draw_settings(borrowing->settings);
        }
        if (desk_.shows_every_setting()) {
            draw_takes(rigging->takes);
        }
        if (borrowing) {
            draw_map(*borrowing);
        }
    }

    void annotate(const PictureFrame& frame, const Figure& figure) const override {
        const auto& playhead = desk_.state.playback.playhead;
        if (const auto take = desk_.clips().take_at(playhead)) {
            draw_source(frame, figure, *desk_.rigging(), *take, playhead->seconds, desk_.state.joint);
        }
    }

    void draw_dialogs(const std::filesystem::path& folder) override { chooser_.draw(desk_, folder); }

private:
    void draw_sources(const std::optional<Borrowing>& borrowing) {
        if (desk_.shows_every_setting() && rig_button(desk_, {.name = "motion.open",
                                                              .label = "Open a motion…",
                                                              .icon = icon::open,
                                                              .look = borrowing ? Look::plain : Look::primary,
                                                              .tip = "A BVH, glTF or FBX file",
                                                              .why_not = while_working(desk_)})) {
            chooser_.ask();
        }
        if (const auto clips =
                borrowing ? chooser_.clips_of(borrowing->from) : std::span<const std::string>();
            clips.size() > 1) {
            const auto place = static_cast<std::size_t>(
                std::ranges::find(clips, borrowing->source->take.name) - clips.begin());
            if (const auto picked =
                    dropdown({.name = "motion.clip",
                              .options = clips,
                              .chosen = place < clips.size() ? std::optional(place) : std::nullopt,
                              .tip = "Retarget another of the file's clips",
                              .why_not = while_working(desk_)})) {
                chooser_.read(*picked);
            }
        }
        std::vector<std::string> titles{desk_.shows_every_setting() ? "Or a built-in motion…"
                                                                    : "Choose a motion…"};
        for (const StressClip clip : all_stress_clips) {
            titles.emplace_back(title_of(clip));
        }
        if (const auto picked =
                dropdown({.name = "motion.builtin",
                          .options = titles,
                          .chosen = 0,
                          .tip = "As motion capture would give it: a taller actor, in a T pose",
                          .why_not = while_working(desk_)});
            picked > 0U) {
            desk_.send(action_of({rigging::Retarget{
                std::string(builtin_prefix).append(name_of(all_stress_clips[*picked - 1]))}}));
        }
    }

    void draw_settings(const RetargetSettings& settings) {
        const auto row = [&](Button spec, bool RetargetSettings::*field) {
            spec.width = room();
            spec.height_units = 22;
            spec.on = settings.*field;
            spec.why_not = while_working(desk_);
            if (tick_box(spec)) {
                rigging::Retarget again{.settings = settings};
                again.settings.*field = !spec.on;
                desk_.send(action_of({again}));
            }
        };
        row({.name = "retarget.match_rest",
             .label = "Match the rest poses",
             .tip = "Allows for a source in a T pose and a character in an A pose, or the like"},
            &RetargetSettings::match_rest);
        row({.name = "retarget.scale_travel",
             .label = "Scale the travel to the legs",
             .tip = "Shorter legs cover less ground in the same steps"},
            &RetargetSettings::scale_travel);
        row({.name = "retarget.plant_feet",
             .label = "Plant the feet",
             .tip = "Holds each foot with IK for as long as the source's is down"},
            &RetargetSettings::plant_feet);
    }

    void draw_takes(const Takes& takes) {
        if (!takes.empty()) {
            rig_section("Clips made here");
        }
        for (const auto& take : takes) {
            if (button({.name = "take." + take->name,
                        .label = take->name,
                        .icon = icon::play,
                        .width = room() - px(metric::control + metric::gap),
                        .tip = "Play it. An export has it after the file's own clips."})) {
                desk_.send(action::Play{take->name});
            }
            ImGui::SameLine();
            action_button(desk_,
                          {.name = "take.remove." + take->name,
                           .icon = icon::close,
                           .look = Look::quiet,
                           .tip = "Remove it"},
                          {rigging::RemoveClip{take->name}});
        }
    }

    void draw_map(const Borrowing& borrowing) {
        rig_section("Joint map: this rig, and the source");
        const Skeleton& skeleton = desk_.body().skeleton;
        const Skeleton& source = borrowing.source->skeleton;
        const float width = std::floor(room() * 0.42F);
        for (JointId joint = 0; joint < skeleton.size(); ++joint) {
            if (!skeleton[joint].deforms && !borrowing.map[joint]) {
                continue;
            }
            const Touch touch =
                touch_area(fmt::format("map.{}.joint", skeleton[joint].name), {width, px(metric::control)},
                           "Light up this bone, and the one that drives it");
            draw_text(touch.rect, skeleton[joint].name,
                      {Font::small,
                       joint == desk_.state.joint || touch.hovered ? colour::accent_hovered : colour::text});
            if (touch.clicked) {
                desk_.choose_joint(joint);
            }
            ImGui::SameLine(0, 0);
            if (const auto picked = joint_or_none(source, borrowing.map[joint],
                                                  {.name = "map." + skeleton[joint].name,
                                                   .tip = "The source's joint that drives it",
                                                   .why_not = while_working(desk_)})) {
                desk_.send(action_of(
                    {rigging::MapJoint{joint, picked->joint ? joint_key(source, *picked->joint) : ""}}));
            }
            space(2 - metric::gap);
        }
        space(4);
    }

    MotionChooser chooser_;
};

} // namespace

std::unique_ptr<RigPanel> retarget_panel(Desk& desk) {
    return std::make_unique<RetargetPanel>(desk);
}

} // namespace weightroom
